// RUN: go-opt %s --split-input-file --verify-diagnostics --go-to-gossa

go.func @f(%n: int) {
  // expected-error @below {{needs an operand of type '!go<*int>'}}
  go.debug address <"n" in "f"> : int = %n : int
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{needs an address}}
  go.debug address <"n" in "f"> : int
  go.return
}

// -----

go.func @f(%n: int) {
  // expected-error @below {{can pin only an address}}
  go.debug pinned <"n" in "f"> : int = %n : int
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{names a field that the variable does not have}}
  go.debug <"n" in "f"> fields [0] : int
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{a scope is two lines, each with its column}}
  go.debug <"n" in "f" scope [1, 2]> : int
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{the scope of a parameter is its function}}
  go.debug <"n" in "f" parameter 1 scope [1, 2, 3, 4]> : int
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{Unknown}}
  go.debug <"n" in "f"> : @Unknown
  go.return
}

// -----

// expected-error @below {{go.debug_types must be a module's list of types}}
module attributes {go.debug_types = ["int"]} {
}

// -----

// expected-error @below {{Unknown}}
module attributes {go.debug_types = [!go<@Unknown>]} {
  go.func @f()
}
