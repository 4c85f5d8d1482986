// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @f() {
  // expected-error @below {{is not a value of}}
  %0 = go.constant (1 : i16) : int8
  go.return
}

// -----

go.func @f(%s: []int8) {
  // expected-error @below {{cannot compare values of}}
  %0 = go.cmp eq %s, %s : []int8
  go.return
}

// -----

go.func @f(%b: bool) {
  // expected-error @below {{cannot order values of}}
  %0 = go.cmp lt %b, %b : bool
  go.return
}

// -----

go.func @f(%n: int8) {
  // expected-error @below {{has no nil}}
  %0 = go.is_nil %n : int8
  go.return
}

// -----

go.func @f(%n: int8) {
  // expected-error @below {{cannot convert}}
  %0 = go.convert %n : int8 to string
  go.return
}

// -----

go.func @f(%x: float32) {
  // expected-error @below {{is not a part of}}
  %0 = go.complex %x, %x : float32 -> complex128
  go.return
}

// -----

go.func @f(%z: complex128) {
  // expected-error @below {{is not a part of}}
  %0 = go.real %z : complex128 -> float32
  go.return
}

// -----

go.func @f(%z: complex128) {
  // expected-error @below {{is not a part of}}
  %0 = go.imag %z : complex128 -> float32
  go.return
}

// -----

go.func @f(%x: float64) {
  // expected-error @below {{needs 3 operands and 1 results}}
  %0 = go.intrinsic fma (%x) : (float64) -> float64
  go.return
}

// -----

go.func @f(%n: int8) {
  // expected-error @below {{needs one float type throughout}}
  %0 = go.intrinsic sqrt (%n) : (int8) -> int8
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{the number is not a value of}}
  %0 = go.constant 128 : int8
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{the number is not a value of}}
  %0 = go.constant -1 : uint
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{the number is not a value of}}
  %0 = go.constant 1.5 : int
  go.return
}

// -----

go.func @f(%a: [2]int) {
  // expected-error @below {{cannot convert}}
  %0 = go.convert %a : [2]int to [3]int
  go.return
}

// -----

go.func @f(%s: struct{A: int}) {
  // expected-error @below {{cannot convert}}
  %0 = go.convert %s : struct{A: int} to struct{A: string}
  go.return
}

// -----

go.func @f(%n: uint8) {
  // expected-error @below {{needs integers of 64 bits}}
  %0, %1 = go.intrinsic mul64(%n, %n) : (uint8, uint8) -> (uint8, uint8)
  go.return
}

// -----

go.func @f(%s: struct{}) {
  // expected-error @below {{cannot print}}
  go.print(%s) : struct{}
  go.return
}

// -----

// expected-error @below {{must be in a go.func}}
%0 = go.zero : int
