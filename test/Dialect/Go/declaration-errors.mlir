// RUN: go-opt %s --split-input-file --verify-diagnostics

go.type @T as "T" in "p" = i8
// expected-error @below {{another declaration binds}}
go.type @T as "T" in "p" = i16

// -----

// expected-error @below {{is not an underlying type}}
go.type @T as "T" in "p" = !go.named<@U>

// -----

// expected-error @below {{contains itself}}
go.type @T as "T" in "p" = !go.struct<A: !go.array<1, !go.named<@T>>>

// -----

// expected-error @below {{a variadic parameter must be a slice}}
go.func @f(!go.func<(i8 ...)>)

// -----

// expected-error @below {{a method needs a function type}}
go.func @f(!go.interface<M: i8>)

// -----

// expected-error @below {{needs a named type or a struct type}}
go.method_set i8 []

// -----

// expected-error @below {{must be external or retained}}
go.method_set shared !go.struct<> []

// -----

// expected-error @below {{@m is not a function}}
go.method_set !go.struct<> [#go.binding<<M: !go.func<()>>, @m>]

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : i8 = "text"

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : !go.array<1, i8> = [1 : i8, 2 : i8]

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : !go.ptr<i8> = @missing

// -----

// expected-error @below {{has an initial value that is not}}
go.global @g : !go.interface<M: !go.func<()>> = #go.boxed<i8, 1 : i8, []>

// -----

// expected-error @below {{expected a linkage or a name}}
go.func weak @f()

// -----

// expected-error @below {{more captures than parameters}}
go.func @f() attributes {captures = 1 : i32}

// -----

// expected-error @below {{needs leaks for each parameter}}
go.func @f(i8) attributes {leaks = []}

// -----

// expected-error @below {{must have one block}}
go.func @f() attributes {structured} {
  go.return
^next:
  go.return
}

// -----

// expected-error @below {{must be internal}}
go.func shared private @f() {
  go.return
}
