// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @f(%c: i1) {
  // expected-error @below {{must be in a structured function}}
  go.if %c {
    go.yield
  }
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{must be in a structured function}}
  go.for "l" do {
    go.yield
  }
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{must be in a structured function}}
  go.block "b" {
    go.yield
  }
  go.return
}

// -----

go.func @f(%frame: !go.frame) {
  // expected-error @below {{must be in a structured function}}
  go.defer.scope "r" %frame {
    go.yield
  }
  go.return
}

// -----

go.func @f(%c: i1) attributes {structured} {
  // expected-error @below {{needs an else region}}
  %0 = go.if %c -> i1 {
    go.yield %c : i1
  }
  go.return
}

// -----

go.func @f(%n: i8) attributes {structured} {
  // expected-error @below {{needs a list of cases for each clause}}
  go.switch "s" %n : i8 [] {
    go.yield
  }
  go.return
}

// -----

go.func @f(%n: i8) attributes {structured} {
  // expected-error @below {{lists a case twice}}
  go.switch "s" %n : i8 [array<i64: 1, 1>] {
    go.yield
  }
  go.return
}

// -----

go.func @f() attributes {structured} {
  // expected-error @below {{a label for each}}
  go.labeled ["a", "b"] {
    go.yield
  }
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{must end the region of a statement}}
  go.yield
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  go.if %c {
    // expected-error @below {{must give the results of go.if}}
    go.yield %n : i8
  }
  go.return
}

// -----

go.func @f() attributes {structured} {
  go.for "l" while {
    // expected-error @below {{cannot end the condition of a loop}}
    go.yield
  } do {
    go.yield
  }
  go.return
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  go.for "l" do {
    // expected-error @below {{must end the condition of a loop}}
    go.condition %c
  }
  go.return
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  go.block "b" {
    // expected-error @below {{has no target "other"}}
    go.break "other"
  }
  go.return
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  %0 = go.block "b" -> i8 {
    // expected-error @below {{must give the results of go.block}}
    go.break "b"
  }
  go.return
}

// -----

go.func @f(%frame: !go.frame) attributes {structured} {
  go.block "b" {
    go.defer.scope "r" %frame {
      // expected-error @below {{has no target "b" in reach}}
      go.break "b"
    }
    go.yield
  }
  go.return
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  go.block "b" {
    // expected-error @below {{has no target "b"}}
    go.continue "b"
  }
  go.return
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  go.labeled ["a"] {
    // expected-error @below {{has no target "b"}}
    go.goto "b"
  }
  go.return
}

// -----

go.func @f(%c: i1, %n: i8) attributes {structured} {
  go.switch "s" %n : i8 [array<i64>] {
    // expected-error @below {{has no next clause}}
    go.fallthrough
  }
  go.return
}

// -----

go.func @f(%c: !go.chan<recv i8>, %n: i8) {
  // expected-error @below {{cannot use receive-only}}
  go.chan.send %c, %n : !go.chan<recv i8>
  go.return
}

// -----

go.func @f(%c: !go.chan<send i8>) {
  // expected-error @below {{cannot use send-only}}
  %0:2 = go.chan.recv %c : !go.chan<send i8>
  go.return
}

// -----

go.func @f(%c: !go.chan<recv i8>) {
  // expected-error @below {{cannot use receive-only}}
  go.chan.close %c : !go.chan<recv i8>
  go.return
}

// -----

go.func @f(%c: !go.chan<i8>) {
  // expected-error @below {{needs a direction for each channel}}
  %0:2 = go.select [] (%c) () : (!go.chan<i8>) () -> ()
  go.return
}

// -----

go.func @f(%c: !go.chan<i8>) {
  // expected-error @below {{needs a value of each channel's element type}}
  %0:2 = go.select [true] (%c) () : (!go.chan<i8>) () -> ()
  go.return
}
