// RUN: go-opt %s --convert-go-to-gossa --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @index(
// CHECK-SAME:    %[[DATA:[^:]+]]: !gossa.ptr, %[[LENGTH:[^:]+]]: i64 {gossa.bits = 62 : i64}, %{{[^%]+}}%[[INDEX:[^:]+]]: i8)
// CHECK:         %[[WORD:.*]] = arith.extui %[[INDEX]]
// CHECK:         gossa.check_bounds index unsigned %[[WORD]], %[[LENGTH]]
// CHECK:         gossa.offset %[[DATA]][%[[WORD]] * 4]
go.func @index(%s: !go.slice<f32>, %i: ui8) -> !go.ptr<f32> {
  %p = go.index_addr %s[%i] : !go.slice<f32>, ui8 -> !go.ptr<f32>
  go.return %p : !go.ptr<f32>
}

// CHECK-LABEL: @full_slice(
// CHECK:         gossa.check_bounds max_to_capacity
// CHECK:         gossa.check_bounds high_to_max
// CHECK:         gossa.check_bounds full_low_to_high
go.func @full_slice(%s: !go.slice<i8>, %i: i64) -> !go.slice<i8> {
  %t = go.slice %s low %i : i64 high %i : i64 max %i : i64 from !go.slice<i8> -> !go.slice<i8>
  go.return %t : !go.slice<i8>
}

// CHECK-LABEL: @divide(
// CHECK:         gossa.check_divisor
// CHECK:         arith.constant -1
// CHECK:         cf.cond_br
// CHECK:         arith.divsi
go.func @divide(%x: i32, %y: i32) -> i32 {
  %q = go.div %x, %y : i32
  go.return %q : i32
}

// CHECK-LABEL: @divide_by_constant(
// CHECK-NOT:     gossa.check_divisor
// CHECK:         arith.remsi
go.func @divide_by_constant(%x: i32) -> i32 {
  %ten = go.constant(10 : i32) : i32
  %r = go.rem %x, %ten : i32
  go.return %r : i32
}

// A long shift gives zero, where LLVM's is poison.
// CHECK-LABEL: @shift(
// CHECK:         gossa.check_shift
// CHECK:         %[[SHORT:.*]] = arith.cmpi ult
// CHECK:         %[[SHIFTED:.*]] = arith.shli
// CHECK:         arith.select %[[SHORT]], %[[SHIFTED]], %c0_i8
go.func @shift(%x: ui8, %n: !go.int) -> ui8 {
  %y = go.shl %x, %n : ui8, !go.int
  go.return %y : ui8
}

// CHECK-LABEL: @call(
// CHECK:         gossa.check_nil %[[F:.*]]
// CHECK:         %[[CODE:.*]] = gossa.load %[[F]]
// CHECK:         gossa.call_indirect closure %[[CODE]](%[[F]])
go.func @call(%f: !go.func<()>) {
  go.call_indirect %f() : !go.func<()>, () -> ()
  go.return
}
