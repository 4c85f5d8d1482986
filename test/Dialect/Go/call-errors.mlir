// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @g() captures(int8)
go.func @f() {
  // expected-error @below {{has captures}}
  %0 = go.closure @g : func()
  go.return
}

// -----

go.func @g(int8)
go.func @f() {
  // expected-error @below {{has parameters}}
  %0 = go.closure @g : func()
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{@g is not a function}}
  %0 = go.code_address @g
  go.return
}

// -----

go.func @g() -> int8
go.func @f() {
  // expected-error @below {{has results}}
  go.call @g() : ()
  go.return
}

// -----

go.func @g() captures(int8)
go.func @f(%n: int8) {
  // expected-error @below {{cannot call a function that has captures}}
  go.call @g(%n) : (int8)
  go.return
}

// -----

go.func @f(%g: func(int8)) {
  // expected-error @below {{has arguments}}
  "go.call_indirect"(%g) : (!go<func(int8)>) -> ()
  go.return
}

// -----

go.func @f(%i: interface{M: func()}) {
  // expected-error @below {{has no method 1 to call}}
  "go.iface.call"(%i) <{index = 1 : i32}> : (!go<interface{M: func()}>) -> ()
  go.return
}

// -----

go.func @f(%g: func(int8)) {
  // expected-error @below {{has arguments}}
  "go.go"(%g) : (!go<func(int8)>) -> ()
  go.return
}

// -----

go.func @f(%frame: frame, %g: func(int8)) {
  // expected-error @below {{has arguments}}
  "go.defer"(%frame, %g) : (!go.frame, !go<func(int8)>) -> ()
  go.return
}

// -----

go.func @f() -> int8 {
  // expected-error @below {{has values}}
  go.return
}

// -----

go.func @f(%frame: frame) attributes {structured} {
  go.defer.scope "r" %frame {
    // expected-error @below {{would skip the deferred calls}}
    go.return
  }
  go.return
}

// -----

go.func @f(%i: interface{M: func()}) {
  // expected-error @below {{needs an empty interface}}
  go.panic %i : interface{M: func()}
}

// -----

go.func @f() {
  // expected-error @below {{needs an empty interface}}
  %0 = go.recover : interface{M: func()}
  go.return
}

// -----

go.func @f(%i: any) {
  // expected-error @below {{cannot put an interface in an interface}}
  %0 = go.iface.make %i [] : any to any
  go.return
}

// -----

go.func @f(%n: int8) {
  // expected-error @below {{needs a function for each method}}
  %0 = go.iface.make %n [] : int8 to interface{M: func()}
  go.return
}

// -----

go.func @g()
go.func @f(%n: int8) {
  // expected-error @below {{@g does not implement M}}
  %0 = go.iface.make %n [@g] : int8 to interface{M: func()}
  go.return
}

// -----

go.func @f(%i: any) {
  // expected-error @below {{does not implement}}
  %0 = go.iface.convert %i : any to interface{M: func()}
  go.return
}

// -----

go.func @f(%i: any) {
  // expected-error @below {{the type has no such member}}
  go.iface.call %i[M]() : any
  go.return
}

// -----

go.func @f(%n: int) {
  // expected-error @below {{expected a function}}
  go.go %n() : int
  go.return
}

// -----

go.func @g() captures(*int)
go.func @f(%p: *int) {
  // expected-error @below {{@g does not implement M}}
  %0 = go.iface.make %p [@g] : *int to interface{M: func()}
  go.return
}
