// RUN: go-opt %s --split-input-file --verify-diagnostics

go.type @T as "T" in "p" = int8
// expected-error @below {{another declaration binds}}
go.type @T as "T" in "p" = int16

// -----

// expected-error @below {{is not an underlying type}}
go.type @T as "T" in "p" = @U

// -----

// expected-error @below {{contains itself}}
go.type @T as "T" in "p" = struct{A: [1]@T}

// -----

// expected-error @below {{a variadic parameter must be the last}}
go.func @f(func(...int8, int8))

// -----

// expected-error @below {{a method needs a function type}}
go.func @f(interface{M: int8})

// -----

// expected-error @below {{needs a named type or a struct type}}
go.method_set int8 {}

// -----

// expected-error @below {{must be external or retained}}
go.method_set shared struct{} {}

// -----

// expected-error @below {{@m is not a function}}
go.method_set struct{} {M: func() = @m}

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : int8 = "text"

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : [1]int8 = [1 : i8, 2 : i8]

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : *int8 = @missing

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : interface{M: func()} = #go.boxed<int8, 1 : i8, []>

// -----

// expected-error @below {{expected a linkage or a name}}
go.func weak @f()

// -----

// expected-error @below {{more captures than parameters}}
go.func @f() attributes {captures = 1 : i32}

// -----

// expected-error @below {{needs leaks for each parameter}}
go.func @f(int8) attributes {leaks = []}

// -----

// expected-error @below {{must have one block}}
go.func @f() attributes {structured} {
  go.return
^next:
  go.return
}

// -----

// expected-error @below {{has a body, and so must be public}}
go.func @f() attributes {sym_visibility = "private"} {
  go.return
}

// -----

// expected-error @below {{which is not declared}}
go.func @f(*@T)

// -----

// expected-error @below {{which is not declared}}
go.type @T = []@U

// -----

// expected-error @below {{which is not declared}}
go.method_set @T {}

// -----

// expected-error @below {{which is not declared}}
go.global @g : any = #go.boxed<@T, #go.zero, []>

// -----

go.func @f(%i: any) {
  // expected-error @below {{which is not declared}}
  %0 = go.iface.is %i : any is @T
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{which is not the type of a Go variable}}
  %0 = go.alloc : *tensor<4xf32>
  go.return
}

// -----

// expected-error @below {{which is not the type of a Go variable}}
go.global @g : frame

// -----

// expected-error @below {{which cannot compare its keys}}
go.global @g : map[[]int]int

// -----

// expected-error @below {{which has a negative length}}
go.global @g : [-1]int

// -----

// expected-error @below {{which is too large}}
go.global @g : [4000000000][4000000000]int

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : any = #go.boxed<any, #go.zero, []>

// -----

// expected-error @below {{a body needs named parameters}}
go.func @f(int) {
  go.return
}

// -----

// expected-error @below {{expected a body that is not empty}}
go.func @f() {}

// -----

// expected-error @below {{expected a type}}
go.global @g : *ptr

// -----

// expected-error @below {{go.imports must be a list of strings}}
module attributes {go.imports = [1]} {}

// -----

// expected-error @below {{go.arch must be a string}}
module attributes {go.arch = 64} {}

// -----

go.func @f(%n: int64) {
  // expected-error @below {{has cases but no values}}
  "cf.switch"(%n)[^bb1, ^bb1] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> ()
^bb1:
  go.return
}
