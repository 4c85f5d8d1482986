// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.type @main.Node = struct{
    Next: *@main.Node,
    value: int tag "json:\22v\22",
    Reader: @io.Reader embedded
  }
  go.type @io.Reader = interface{Read: func([]uint8) (int, bool), close: func()}
  go.type @"main.List[int]" = []int
  go.type @main.T.2 as "main.T" = struct{
    x in "other": int,
    y in "": int,
    "\C3\A9" in "main": int
  }
  go.type @"a/b%2ev1.T" as "b.T" in "a/b.v1" = bool
  go.method_set @main.Node {
    Len: func() int = @"main.(*Node).Len" value @main.Node.Len,
    reset: func() = @"main.(*Node).Len"
  }
  go.method_set retained @"main.List[int]" {}
  go.global @main.elsewhere : uint
  go.global @main.zero : map[string]uintptr = #go.zero
  go.global internal @main.bytes : [4]uint8 = "abc" {constant}
  go.global shared @main.table : [2]float64 = array<f64: 1.000000e+00, 2.000000e+00>
  go.global @main.view : []uint8 = @main.bytes {link_name = "other.view"}
  go.global @main.node : @main.Node = [@main.node, 7]
  go.global @main.any : any = #go.boxed<string, "text", []>
  go.func @"main.(*Node).Len"(*@main.Node) -> int attributes {noescape}
  go.func @main.Node.Len(@main.Node) -> int
  go.func @main.results(func() func(), func(...int) (int, func()), map[[2]float32]interface{M: func(), m in "p": func()}) -> (func(), any)
  go.func @main.channels(chan int8, send chan int16, recv chan chan int32)
  go.func @main.others(unsafe.Pointer, func(string, ...int64) bool, struct{}, complex64)
  go.func internal @main.f.func1(%arg0: *int64) captures(%arg1: frame) attributes {display_name = "f", leaks = [array<i8: 1>, array<i8>], noinline, nosplit, wrapper} {
    go.return
  }
}
