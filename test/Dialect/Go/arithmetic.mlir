// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.func @constants() {
    %0 = go.constant true : bool
    %1 = go.constant 255 : uint8
    %2 = go.constant 1.5 : float32
    %3 = go.constant ([1.000000e+00, 2.000000e+00]) : complex128
    %4 = go.constant "text" : string
    %5 = go.zero : []int8
    %6 = go.constant 18446744073709551615 : uint64
    %7 = go.constant -9223372036854775808 : int
    %8 = go.constant -0.0 : float64
    %9 = go.constant 1.0e+100 : float64
    %10 = go.constant 0.1 : float32
    %11 = go.constant (0x7FF0000000000000 : f64) : float64
    go.return
  }
  go.func @integers(%arg0: int, %arg1: int, %arg2: uint8) {
    %0 = go.add %arg0, %arg1 : int
    %1 = go.sub %arg0, %arg1 : int
    %2 = go.mul %arg0, %arg1 : int
    %3 = go.div %arg0, %arg1 : int
    %4 = go.rem %arg0, %arg1 : int
    %5 = go.and %arg0, %arg1 : int
    %6 = go.or %arg0, %arg1 : int
    %7 = go.xor %arg0, %arg1 : int
    %8 = go.min %arg0, %arg1 : int
    %9 = go.max %arg0, %arg1 : int
    %10 = go.shl %arg0, %arg2 : int, uint8
    %11 = go.shr %arg0, %arg2 : int, uint8
    %12 = go.neg %arg0 : int
    %13 = go.not %arg0 : int
    %14 = go.cmp le %arg0, %arg1 : int
    %15 = go.convert %arg0 : int to float64
    go.print line(%arg0, %arg2) : int, uint8
    go.print()
    go.return
  }
  go.func @others(%arg0: float64, %arg1: *int8) {
    %0 = go.complex %arg0, %arg0 : float64 -> complex128
    %1 = go.real %0 : complex128 -> float64
    %2 = go.imag %0 : complex128 -> float64
    %3 = go.intrinsic fma(%arg0, %1, %2) : (float64, float64, float64) -> float64
    %4 = go.is_nil %arg1 : *int8
    go.return
  }
}
