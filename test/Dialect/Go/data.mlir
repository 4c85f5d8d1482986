// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.type @T as "p.T" in "p" = struct{A: int8, B: int64}
  go.global @g : int64
  go.func @variables(%arg0: int8, %arg1: int64, %arg2: unsafe.Pointer) {
    %t.addr = go.alloc "t" stack : *@T
    %0 = go.struct(%arg0, %arg1) : @T
    go.store %0, %t.addr : *@T
    go.nil_check %t.addr : *@T
    %B.addr = go.field_addr %t.addr[B] : *@T
    %B = go.load %B.addr : *int64
    %A = go.field %0[A] : @T
    %1 = go.unsafe.add %arg2, %arg1 : unsafe.Pointer, int64
    go.keep_alive %1 : unsafe.Pointer
    go.return
  }
  go.func @atomics(%arg0: int64) {
    %0 = go.address_of @g : *int64
    %1 = go.atomic.load %0 : *int64
    go.atomic.store %arg0, %0 : *int64
    %2 = go.atomic.update add %0, %arg0 : *int64
    %3 = go.atomic.cas %0, %1, %2 : *int64
    go.return
  }
  go.func @slices(%arg0: int8, %arg1: uint8, %arg2: string) {
    %0 = go.slice.make stack %arg0, %arg0 : int8, int8 -> []uint8
    %1 = go.len %0 : []uint8
    %2 = go.cap %0 : []uint8
    %3 = go.index_addr %0[%arg0] : []uint8, int8
    %4 = go.slice %0[%arg0:%1:%2] : []uint8, int8, int, int -> []uint8
    %5 = go.append %0, %arg1, %arg1 : []uint8
    %6 = go.append_all %0, %arg2 : []uint8, string
    %7 = go.copy %0, %arg2 : []uint8, string
    go.clear %0 : []uint8
    %8 = go.slice.to_array %0 : []uint8 to *[4]uint8
    %9 = go.unsafe.slice %3, %arg0 : *uint8, int8 -> string
    %10 = go.unsafe.data %0 : []uint8 -> *uint8
    go.return
  }
  go.func @strings(%arg0: string, %arg1: int) {
    %0 = go.string.index %arg0[%arg1] : string, int
    %rune, %next = go.string.decode %arg0[%arg1] : string
    %1 = go.string.concat stack %arg0, %arg0 : string
    %2 = go.string.to_slice %arg0 {borrowed} : string to []uint8
    %3 = go.string.from stack %2 : []uint8 to string
    go.return
  }
  go.func @maps(%arg0: int8) {
    %0 = go.map.make %arg0 : int8 -> map[int8]float32
    %value, %ok = go.map.lookup %0[%arg0] : map[int8]float32
    %1 = go.map.slot %0[%arg0] : map[int8]float32
    go.map.delete %0[%arg0] : map[int8]float32
    %2 = go.map.range %0 : map[int8]float32
    %3 = go.map.more %2 : map_iter[int8]float32
    %key, %value_0 = go.map.entry %2 : map_iter[int8]float32
    go.map.next %2 : map_iter[int8]float32
    go.return
  }
}
