// RUN: go-opt %s --go-simplify --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @wraps_around(
// CHECK-NEXT:    go.constant -128
// CHECK-NEXT:    go.constant 0
// CHECK-NEXT:    go.constant 127
go.func @wraps_around() -> (int8, int8, int8) {
  %min = go.constant -128 : int8
  %minus = go.constant -1 : int8
  %0 = go.div %min, %minus : int8
  %1 = go.rem %min, %minus : int8
  %2 = go.add %min, %minus : int8
  go.return %0, %1, %2 : int8, int8, int8
}

// CHECK-LABEL: @long_shifts(
// CHECK-NEXT:    go.constant 0 : int8
// CHECK-NEXT:    go.constant -1 : int8
// CHECK-NEXT:    go.constant 0 : uint8
go.func @long_shifts() -> (int8, int8, uint8) {
  %signed = go.constant -2 : int8
  %unsigned = go.constant 254 : uint8
  %count = go.constant 4294967296 : int
  %0 = go.shl %signed, %count : int8, int
  %1 = go.shr %signed, %count : int8, int
  %2 = go.shr %unsigned, %count : uint8, int
  go.return %0, %1, %2 : int8, int8, uint8
}

// CHECK-LABEL: @unsigned(
// CHECK-NEXT:    go.constant 255 : int
// CHECK-NEXT:    go.constant true
// CHECK-NEXT:    go.constant 1 : int
go.func @unsigned() -> (int, bool, int) {
  %large = go.constant 255 : uint8
  %zero = go.zero : uint8
  %0 = go.convert %large : uint8 to int
  %1 = go.cmp gt %large, %zero : uint8
  %2 = go.convert %1 : bool to int
  go.return %0, %1, %2 : int, bool, int
}

// CHECK-LABEL: @panics_stay(
// CHECK:         go.div
// CHECK-NEXT:    go.shl
go.func @panics_stay() {
  %zero = go.zero : int8
  %minus = go.constant -1 : int8
  %0 = go.div %minus, %zero : int8
  %1 = go.shl %zero, %minus : int8, int8
  go.return
}

// CHECK-LABEL: @not_a_number(
// CHECK-NEXT:    go.cmp eq
go.func @not_a_number(%x: float64) -> bool {
  %0 = go.cmp eq %x, %x : float64
  go.return %0 : bool
}

// CHECK-LABEL: @parts(
// CHECK-NEXT:    %[[LENGTH:.*]] = go.constant 3
// CHECK-NEXT:    go.return %x, %y, %[[LENGTH]]
go.func @parts(%x: float64, %y: float64) -> (float64, float64, int) {
  %z = go.complex %x, %y : float64 -> complex128
  %record = go.struct(%z) : struct{Z: complex128}
  %field = go.field %record[0] : struct{Z: complex128}
  %0 = go.real %field : complex128 -> float64
  %1 = go.imag %field : complex128 -> float64
  %text = go.constant "abc" : string
  %2 = go.len %text : string
  go.return %0, %1, %2 : float64, float64, int
}
