// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @g(i8) attributes {captures = 1 : i32}
go.func @f() {
  // expected-error @below {{has captures}}
  %0 = go.closure @g : !go.func<()>
  go.return
}

// -----

go.func @g(i8)
go.func @f() {
  // expected-error @below {{has parameters}}
  %0 = go.closure @g : !go.func<()>
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{@g is not a function}}
  %0 = go.code_address @g
  go.return
}

// -----

go.func @g() -> i8
go.func @f() {
  // expected-error @below {{has results}}
  go.call @g() : () -> ()
  go.return
}

// -----

go.func @g(i8) attributes {captures = 1 : i32}
go.func @f(%n: i8) {
  // expected-error @below {{cannot call a function that has captures}}
  go.call @g(%n) : (i8) -> ()
  go.return
}

// -----

go.func @f(%g: !go.func<(i8)>) {
  // expected-error @below {{has arguments}}
  go.call_indirect %g() : !go.func<(i8)>, () -> ()
  go.return
}

// -----

go.func @f(%i: !go.interface<M: !go.func<()>>) {
  // expected-error @below {{has no method 1 to call}}
  go.iface.call %i[1]() : !go.interface<M: !go.func<()>>, () -> ()
  go.return
}

// -----

go.func @f(%g: !go.func<(i8)>) {
  // expected-error @below {{has arguments}}
  go.go %g() : !go.func<(i8)>
  go.return
}

// -----

go.func @f(%frame: !go.frame, %g: !go.func<(i8)>) {
  // expected-error @below {{has arguments}}
  go.defer %frame, %g() : !go.func<(i8)>
  go.return
}

// -----

go.func @f() -> i8 {
  // expected-error @below {{has values}}
  go.return
}

// -----

go.func @f(%frame: !go.frame) attributes {structured} {
  go.defer.scope "r" %frame {
    // expected-error @below {{would skip the deferred calls}}
    go.return
  }
  go.return
}

// -----

go.func @f(%i: !go.interface<M: !go.func<()>>) {
  // expected-error @below {{needs an empty interface}}
  go.panic %i : !go.interface<M: !go.func<()>>
}

// -----

go.func @f() {
  // expected-error @below {{needs an empty interface}}
  %0 = go.recover : !go.interface<M: !go.func<()>>
  go.return
}

// -----

go.func @f(%i: !go.interface<>) {
  // expected-error @below {{cannot put an interface in an interface}}
  %0 = go.iface.make %i [] : !go.interface<> to !go.interface<>
  go.return
}

// -----

go.func @f(%n: i8) {
  // expected-error @below {{needs a function for each method}}
  %0 = go.iface.make %n [] : i8 to !go.interface<M: !go.func<()>>
  go.return
}

// -----

go.func @g()
go.func @f(%n: i8) {
  // expected-error @below {{@g does not implement M}}
  %0 = go.iface.make %n [@g] : i8 to !go.interface<M: !go.func<()>>
  go.return
}

// -----

go.func @f(%i: !go.interface<>) {
  // expected-error @below {{does not implement}}
  %0 = go.iface.convert %i : !go.interface<> to !go.interface<M: !go.func<()>>
  go.return
}
