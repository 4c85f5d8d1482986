// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @f() {
  // expected-error @below {{is not a value of}}
  %0 = go.constant(1 : i16) : i8
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>) {
  // expected-error @below {{cannot compare values of}}
  %0 = go.cmp eq %s, %s : !go.slice<i8>
  go.return
}

// -----

go.func @f(%b: i1) {
  // expected-error @below {{cannot order values of}}
  %0 = go.cmp lt %b, %b : i1
  go.return
}

// -----

go.func @f(%n: i8) {
  // expected-error @below {{has no nil}}
  %0 = go.is_nil %n : i8
  go.return
}

// -----

go.func @f(%n: i8) {
  // expected-error @below {{cannot convert}}
  %0 = go.convert %n : i8 to !go.string
  go.return
}

// -----

go.func @f(%x: f32) {
  // expected-error @below {{is not a part of}}
  %0 = go.complex %x, %x : f32 -> complex<f64>
  go.return
}

// -----

go.func @f(%z: complex<f64>) {
  // expected-error @below {{is not a part of}}
  %0 = go.real %z : complex<f64> -> f32
  go.return
}

// -----

go.func @f(%z: complex<f64>) {
  // expected-error @below {{is not a part of}}
  %0 = go.imag %z : complex<f64> -> f32
  go.return
}

// -----

go.func @f(%x: f64) {
  // expected-error @below {{needs 3 operands and 1 results}}
  %0 = go.intrinsic fma (%x) : (f64) -> f64
  go.return
}

// -----

go.func @f(%n: i8) {
  // expected-error @below {{needs one float type throughout}}
  %0 = go.intrinsic sqrt (%n) : (i8) -> i8
  go.return
}
