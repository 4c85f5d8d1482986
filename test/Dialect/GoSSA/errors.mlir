// RUN: go-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{must take and give only scalars}}
gossa.func private @f(!go.string)

// -----

// expected-error @below {{must take the closure last}}
gossa.func private @f(i64) attributes {closure}

// -----

gossa.func @f(%code: !gossa.ptr) {
  // expected-error @below {{must take the closure last}}
  gossa.call_indirect closure %code() : () -> ()
  gossa.return
}

// -----

gossa.func @f() {
  // expected-error @below {{calls @missing, which is no function}}
  gossa.call @missing() : () -> ()
  gossa.return
}

// -----

gossa.func @f(%n: i64) {
  // expected-error @below {{does not match the type}}
  gossa.call @f() : () -> ()
  gossa.return
}

// -----

gossa.func @f() -> i64 {
  // expected-error @below {{does not match the function's results}}
  gossa.return
}

// -----

gossa.func @f() {
  // expected-error @below {{refers to the undeclared symbol @missing}}
  %p = gossa.address_of @missing
  gossa.return
}

// -----

// expected-error @below {{must be directly within a function}}
%p = gossa.slot size 8 align 8

// -----

// expected-error @below {{has more bytes than its size}}
gossa.global @g size 1 align 1 = "ab"

// -----

// expected-error @below {{neither 4 nor 8 bytes}}
gossa.global @g size 8 align 8 = "" with [#gossa.reloc<0, 2, @g + 0>]

// -----

// expected-error @below {{overlap or are out of order}}
gossa.global @g size 16 align 8 = "" with [#gossa.reloc<0, 8, @g + 0>, #gossa.reloc<4, 8, @g + 0>]

// -----

// expected-error @below {{has a relocation outside its data}}
gossa.global @g size 8 align 8 = "" with [#gossa.reloc<4, 8, @g + 0>]

// -----

// expected-error @below {{refers to the undeclared symbol @missing}}
gossa.global @g size 8 align 8 = "" with [#gossa.reloc<0, 8, @missing + 0>]

// -----

// expected-error @below {{has a body, and so must be public}}
gossa.func private @f() {
  gossa.return
}

// -----

gossa.func @f(%p: !gossa.ptr) {
  // expected-error @below {{can only swap a pointer}}
  %0 = gossa.atomic_update add %p, %p : !gossa.ptr
  gossa.return
}

// -----

go.func @f(%s: string) {
  // expected-error @below {{needs the scalars}}
  %0 = gossa.split %s : (!go.string) -> i64
  go.return
}

// -----

go.func @f(%n: int64) {
  // expected-error @below {{needs the scalars}}
  %0 = gossa.join %n : (i64) -> !go<[]int>
  go.return
}

// -----

gossa.func @f(%n: i64) {
  // expected-error @below {{must be in the body of a go.func}}
  %0 = gossa.join %n : (i64) -> !go.int
  gossa.return
}

// -----

go.type @T = int
go.func @f() {
  // expected-error @below {{refers to the undeclared symbol}}
  %0 = gossa.address_of @T
  go.return
}

// -----

gossa.func @f(%n: i64) {
  // expected-error @below {{needs a pointer}}
  gossa.debug address <"n" in "f"> of #llvm.di_null_type = %n : i64
  gossa.return
}

// -----

gossa.func @f() {
  // expected-error @below {{needs a size with its offset}}
  gossa.debug <"n" in "f"> of #llvm.di_null_type offset 8
  gossa.return
}

// -----

gossa.func @f(%n: i64) {
  // expected-error @below {{has cases but no values}}
  "cf.switch"(%n)[^bb1, ^bb1] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> ()
^bb1:
  gossa.return
}
