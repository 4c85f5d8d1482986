// RUN: go-opt %s --convert-go-to-gossa --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @index(
// CHECK-SAME:    %[[DATA:[^:]+]]: !gossa.ptr, %[[LENGTH:[^:]+]]: i64 {gossa.bits = 62 : i64}, %{{[^%]+}}%[[INDEX:[^:]+]]: i8)
// CHECK:         %[[WORD:.*]] = arith.extui %[[INDEX]]
// CHECK:         gossa.check_bounds index unsigned %[[WORD]], %[[LENGTH]]
// CHECK:         gossa.offset %[[DATA]][%[[WORD]] * 4]
go.func @index(%s: []float32, %i: uint8) -> *float32 {
  %p = go.index_addr %s[%i] : []float32, uint8
  go.return %p : *float32
}

// CHECK-LABEL: @full_slice(
// CHECK:         gossa.check_bounds max_to_capacity
// CHECK:         gossa.check_bounds high_to_max
// CHECK:         gossa.check_bounds full_low_to_high
go.func @full_slice(%s: []int8, %i: int64) -> []int8 {
  %t = go.slice %s[%i:%i:%i] : []int8, int64, int64, int64 -> []int8
  go.return %t : []int8
}

// CHECK-LABEL: @divide(
// CHECK:         gossa.check_divisor
// CHECK:         arith.constant -1
// CHECK:         cf.cond_br
// CHECK:         arith.divsi
go.func @divide(%x: int32, %y: int32) -> int32 {
  %q = go.div %x, %y : int32
  go.return %q : int32
}

// CHECK-LABEL: @divide_by_constant(
// CHECK-NOT:     gossa.check_divisor
// CHECK:         arith.remsi
go.func @divide_by_constant(%x: int32) -> int32 {
  %ten = go.constant 10 : int32
  %r = go.rem %x, %ten : int32
  go.return %r : int32
}

// A long shift gives zero, where LLVM's is poison.
// CHECK-LABEL: @shift(
// CHECK:         gossa.check_shift
// CHECK:         %[[SHORT:.*]] = arith.cmpi ult
// CHECK:         %[[SHIFTED:.*]] = arith.shli
// CHECK:         arith.select %[[SHORT]], %[[SHIFTED]], %c0_i8
go.func @shift(%x: uint8, %n: int) -> uint8 {
  %y = go.shl %x, %n : uint8, int
  go.return %y : uint8
}

// CHECK-LABEL: @call(
// CHECK:         gossa.check_nil %[[F:.*]]
// CHECK:         %[[CODE:.*]] = gossa.load %[[F]]
// CHECK:         gossa.call_indirect closure %[[CODE]](%[[F]])
go.func @call(%f: func()) {
  go.call_indirect %f() : func()
  go.return
}
