// RUN: go-opt %s --go-simplify --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @wraps_around(
// CHECK-NEXT:    go.constant(-128 : i8)
// CHECK-NEXT:    go.constant(0 : i8)
// CHECK-NEXT:    go.constant(127 : i8)
go.func @wraps_around() -> (i8, i8, i8) {
  %min = go.constant(-128 : i8) : i8
  %minus = go.constant(-1 : i8) : i8
  %0 = go.div %min, %minus : i8
  %1 = go.rem %min, %minus : i8
  %2 = go.add %min, %minus : i8
  go.return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @long_shifts(
// CHECK-NEXT:    go.constant(0 : i8) : i8
// CHECK-NEXT:    go.constant(-1 : i8) : i8
// CHECK-NEXT:    go.constant(0 : i8) : ui8
go.func @long_shifts() -> (i8, i8, ui8) {
  %signed = go.constant(-2 : i8) : i8
  %unsigned = go.constant(-2 : i8) : ui8
  %count = go.constant(4294967296) : !go.int
  %0 = go.shl %signed, %count : i8, !go.int
  %1 = go.shr %signed, %count : i8, !go.int
  %2 = go.shr %unsigned, %count : ui8, !go.int
  go.return %0, %1, %2 : i8, i8, ui8
}

// CHECK-LABEL: @unsigned(
// CHECK-NEXT:    go.constant(255 : i64) : !go.int
// CHECK-NEXT:    go.constant(true)
// CHECK-NEXT:    go.constant(1 : i64) : !go.int
go.func @unsigned() -> (!go.int, i1, !go.int) {
  %large = go.constant(-1 : i8) : ui8
  %zero = go.zero : ui8
  %0 = go.convert %large : ui8 to !go.int
  %1 = go.cmp gt %large, %zero : ui8
  %2 = go.convert %1 : i1 to !go.int
  go.return %0, %1, %2 : !go.int, i1, !go.int
}

// CHECK-LABEL: @panics_stay(
// CHECK:         go.div
// CHECK-NEXT:    go.shl
go.func @panics_stay() {
  %zero = go.zero : i8
  %minus = go.constant(-1 : i8) : i8
  %0 = go.div %minus, %zero : i8
  %1 = go.shl %zero, %minus : i8, i8
  go.return
}

// CHECK-LABEL: @not_a_number(
// CHECK-NEXT:    go.cmp eq
go.func @not_a_number(%x: f64) -> i1 {
  %0 = go.cmp eq %x, %x : f64
  go.return %0 : i1
}

// CHECK-LABEL: @parts(
// CHECK-NEXT:    %[[LENGTH:.*]] = go.constant(3 : i64)
// CHECK-NEXT:    go.return %arg0, %arg1, %[[LENGTH]]
go.func @parts(%x: f64, %y: f64) -> (f64, f64, !go.int) {
  %z = go.complex %x, %y : f64 -> complex<f64>
  %record = go.struct (%z) : (complex<f64>) -> !go.struct<Z: complex<f64>>
  %field = go.field %record[0] : !go.struct<Z: complex<f64>> -> complex<f64>
  %0 = go.real %field : complex<f64> -> f64
  %1 = go.imag %field : complex<f64> -> f64
  %text = go.constant("abc") : !go.string
  %2 = go.len %text : !go.string
  go.return %0, %1, %2 : f64, f64, !go.int
}
