// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.type @main.Node as "main.Node" in "main" = !go.struct<Next: !go.ptr<!go.named<@main.Node>>, value in "main": !go.int tag "json:\22v\22", Reader: !go.named<@io.Reader> embedded>
  go.type @io.Reader as "io.Reader" in "io" = !go.interface<Read: !go.func<(!go.slice<ui8>) -> (!go.int, i1)>, close in "io": !go.func<()>>
  go.type @"main.List[int]" as "main.List[int]" in "main" = !go.slice<!go.int>
  go.method_set !go.named<@main.Node> [#go.binding<<Len: !go.func<() -> !go.int>>, @"main.(*Node).Len">]
  go.method_set retained !go.named<@"main.List[int]"> []
  go.global @main.elsewhere : !go.uint
  go.global @main.zero : !go.map<!go.string, !go.uintptr> = #go.zero
  go.global internal @main.bytes : !go.array<4, ui8> = "abc" {constant}
  go.global shared @main.table : !go.array<2, f64> = array<f64: 1.000000e+00, 2.000000e+00>
  go.global @main.view : !go.slice<ui8> = @main.bytes {link_name = "other.view"}
  go.global @main.node : !go.named<@main.Node> = [@main.node, 7]
  go.global @main.any : !go.interface<> = #go.boxed<!go.string, "text", []>
  go.func @"main.(*Node).Len"(!go.ptr<!go.named<@main.Node>>) -> !go.int attributes {noescape}
  go.func @main.channels(!go.chan<i8>, !go.chan<send i16>, !go.chan<recv !go.chan<i32>>)
  go.func @main.others(!go.unsafe_pointer, !go.func<(!go.string, !go.slice<i64> ...) -> i1>, !go.struct<>, complex<f32>)
  go.func internal @main.f.func1(%arg0: !go.ptr<i64>, %arg1: !go.frame) attributes {captures = 1 : i32, display_name = "f", leaks = [array<i8: 1>, array<i8>], noinline, nosplit, wrapper} {
    go.return
  }
}
