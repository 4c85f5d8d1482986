// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.func @constants() {
    %0 = go.constant(true) : i1
    %1 = go.constant(-1 : i8) : ui8
    %2 = go.constant(1.500000e+00 : f32) : f32
    %3 = go.constant([1.000000e+00, 2.000000e+00]) : complex<f64>
    %4 = go.constant("text") : !go.string
    %5 = go.zero : !go.slice<i8>
    go.return
  }
  go.func @integers(%arg0: !go.int, %arg1: !go.int, %arg2: ui8) {
    %0 = go.add %arg0, %arg1 : !go.int
    %1 = go.sub %arg0, %arg1 : !go.int
    %2 = go.mul %arg0, %arg1 : !go.int
    %3 = go.div %arg0, %arg1 : !go.int
    %4 = go.rem %arg0, %arg1 : !go.int
    %5 = go.and %arg0, %arg1 : !go.int
    %6 = go.or %arg0, %arg1 : !go.int
    %7 = go.xor %arg0, %arg1 : !go.int
    %8 = go.min %arg0, %arg1 : !go.int
    %9 = go.max %arg0, %arg1 : !go.int
    %10 = go.shl %arg0, %arg2 : !go.int, ui8
    %11 = go.shr %arg0, %arg2 : !go.int, ui8
    %12 = go.neg %arg0 : !go.int
    %13 = go.not %arg0 : !go.int
    %14 = go.cmp le %arg0, %arg1 : !go.int
    %15 = go.convert %arg0 : !go.int to f64
    go.print line(%arg0, %arg2) : !go.int, ui8
    go.print()
    go.return
  }
  go.func @others(%arg0: f64, %arg1: !go.ptr<i8>) {
    %0 = go.complex %arg0, %arg0 : f64 -> complex<f64>
    %1 = go.real %0 : complex<f64> -> f64
    %2 = go.imag %0 : complex<f64> -> f64
    %3 = go.intrinsic fma(%arg0, %1, %2) : (f64, f64, f64) -> f64
    %4 = go.is_nil %arg1 : !go.ptr<i8>
    go.return
  }
}
