// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.type @T as "p.T" in "p" = !go.struct<A: i8, B: i64>
  go.global @g : i64
  go.func @variables(%arg0: i8, %arg1: i64, %arg2: !go.unsafe_pointer) {
    %0 = go.alloc "t" stack : !go.ptr<!go.named<@T>>
    %1 = go.struct(%arg0, %arg1) : (i8, i64) -> !go.named<@T>
    go.store %1, %0 : !go.ptr<!go.named<@T>>
    go.nil_check %0 : !go.ptr<!go.named<@T>>
    %2 = go.field_addr %0[1] : !go.ptr<!go.named<@T>> -> !go.ptr<i64>
    %3 = go.load %2 : !go.ptr<i64>
    %4 = go.field %1[0] : !go.named<@T> -> i8
    %5 = go.unsafe.add %arg2, %arg1 : !go.unsafe_pointer, i64
    go.keep_alive %5 : !go.unsafe_pointer
    go.return
  }
  go.func @atomics(%arg0: i64) {
    %0 = go.address_of @g : !go.ptr<i64>
    %1 = go.atomic.load %0 : !go.ptr<i64>
    go.atomic.store %arg0, %0 : !go.ptr<i64>
    %2 = go.atomic.update add %0, %arg0 : !go.ptr<i64>
    %3 = go.atomic.cas %0, %1, %2 : !go.ptr<i64>
    go.return
  }
  go.func @slices(%arg0: i8, %arg1: ui8, %arg2: !go.string) {
    %0 = go.slice.make stack %arg0, %arg0 : (i8, i8) -> !go.slice<ui8>
    %1 = go.len %0 : !go.slice<ui8>
    %2 = go.cap %0 : !go.slice<ui8>
    %3 = go.index_addr %0[%arg0] : !go.slice<ui8>, i8 -> !go.ptr<ui8>
    %4 = go.slice %0 low %arg0 : i8 high %1 : !go.int max %2 : !go.int from !go.slice<ui8> -> !go.slice<ui8>
    %5 = go.append %0, %arg1, %arg1 : !go.slice<ui8>, ui8, ui8
    %6 = go.append_all %0, %arg2 : !go.slice<ui8>, !go.string
    %7 = go.copy %0, %arg2 : !go.slice<ui8>, !go.string
    go.clear %0 : !go.slice<ui8>
    %8 = go.slice.to_array %0 : !go.slice<ui8> to !go.ptr<!go.array<4, ui8>>
    %9 = go.unsafe.slice %3, %arg0 : (!go.ptr<ui8>, i8) -> !go.string
    %10 = go.unsafe.data %0 : !go.slice<ui8> -> !go.ptr<ui8>
    go.return
  }
  go.func @strings(%arg0: !go.string, %arg1: !go.int) {
    %0 = go.string.index %arg0[%arg1] : !go.string, !go.int
    %rune, %next = go.string.decode %arg0[%arg1] : !go.string
    %1 = go.string.concat stack %arg0, %arg0 : !go.string
    %2 = go.string.to_slice %arg0 {borrowed} : !go.string to !go.slice<ui8>
    %3 = go.string.from stack %2 : !go.slice<ui8> to !go.string
    go.return
  }
  go.func @maps(%arg0: i8) {
    %0 = go.map.make %arg0 : i8 -> !go.map<i8, f32>
    %value, %ok = go.map.lookup %0[%arg0] : !go.map<i8, f32>
    %1 = go.map.slot %0[%arg0] : !go.map<i8, f32>
    go.map.delete %0[%arg0] : !go.map<i8, f32>
    %2 = go.map.range %0 : !go.map<i8, f32> -> !go.map_iter<i8, f32>
    %3 = go.map.more %2 : !go.map_iter<i8, f32>
    %key, %value_0 = go.map.entry %2 : !go.map_iter<i8, f32>
    go.map.next %2 : !go.map_iter<i8, f32>
    go.return
  }
}
