// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @f(%c: bool) {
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

go.func @f(%frame: frame) {
  // expected-error @below {{must be in a structured function}}
  go.defer.scope "r" %frame {
    go.yield
  }
  go.return
}

// -----

go.func @f(%c: bool) attributes {structured} {
  // expected-error @below {{needs an else region}}
  %0 = go.if %c -> bool {
    go.yield %c : bool
  }
  go.return
}

// -----

go.func @f(%n: int8) attributes {structured} {
  // expected-error @below {{needs a list of cases for each clause}}
  "go.switch"(%n) <{label = "s", cases = []}> ({
    go.yield
  }) : (i8) -> ()
  go.return
}

// -----

go.func @f(%n: int8) attributes {structured} {
  // expected-error @below {{lists a case twice}}
  go.switch "s" %n : int8 case 1, 1 {
    go.yield
  }
  go.return
}

// -----

go.func @f() attributes {structured} {
  // expected-error @below {{a label for each}}
  "go.labeled"() <{labels = ["a", "b"]}> ({
    go.yield
  }) : () -> ()
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{must end the region of a statement}}
  go.yield
}

// -----

go.func @f(%c: bool, %n: int8) attributes {structured} {
  go.if %c {
    // expected-error @below {{must give the results of go.if}}
    go.yield %n : int8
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

go.func @f(%c: bool, %n: int8) attributes {structured} {
  go.for "l" do {
    // expected-error @below {{must end the condition of a loop}}
    go.condition %c
  }
  go.return
}

// -----

go.func @f(%c: bool, %n: int8) attributes {structured} {
  go.block "b" {
    // expected-error @below {{has no target "other"}}
    go.break "other"
  }
  go.return
}

// -----

go.func @f(%c: bool, %n: int8) attributes {structured} {
  %0 = go.block "b" -> int8 {
    // expected-error @below {{must give the results of go.block}}
    go.break "b"
  }
  go.return
}

// -----

go.func @f(%frame: frame) attributes {structured} {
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

go.func @f(%c: bool, %n: int8) attributes {structured} {
  go.block "b" {
    // expected-error @below {{has no target "b"}}
    go.continue "b"
  }
  go.return
}

// -----

go.func @f(%c: bool, %n: int8) attributes {structured} {
  go.labeled label "a" {
    // expected-error @below {{has no target "b"}}
    go.goto "b"
  }
  go.return
}

// -----

go.func @f(%c: bool, %n: int8) attributes {structured} {
  go.switch "s" %n : int8 default {
    // expected-error @below {{has no next clause}}
    go.fallthrough
  }
  go.return
}

// -----

go.func @f(%c: recv chan int8, %n: int8) {
  // expected-error @below {{cannot use receive-only}}
  go.chan.send %c, %n : recv chan int8
  go.return
}

// -----

go.func @f(%c: send chan int8) {
  // expected-error @below {{cannot use send-only}}
  %0:2 = go.chan.recv %c : send chan int8
  go.return
}

// -----

go.func @f(%c: recv chan int8) {
  // expected-error @below {{cannot use receive-only}}
  go.chan.close %c : recv chan int8
  go.return
}

// -----

go.func @f(%c: chan int8) {
  // expected-error @below {{needs a direction for each channel}}
  %0:2 = "go.select"(%c) <{operandSegmentSizes = array<i32: 1, 0>, sends = array<i1>}> : (!go<chan int8>) -> (!go.int, i1)
  go.return
}

// -----

go.func @f(%c: chan int8) {
  // expected-error @below {{needs a value of each channel's element type}}
  %0:2 = "go.select"(%c) <{operandSegmentSizes = array<i32: 1, 0>, sends = array<i1: true>}> : (!go<chan int8>) -> (!go.int, i1)
  go.return
}

// -----

go.func @f(%n: uint8) attributes {structured} {
  // expected-error @below {{the case is not a value of}}
  go.switch "s" %n : uint8 case 256 {
    go.yield
  }
  go.return
}

// -----

go.func @f(%n: uint8) attributes {structured} {
  // expected-error @below {{lists -1, which is not a}}
  "go.switch"(%n) <{label = "s", cases = [array<i64: -1>]}> ({
    go.yield
  }) : (ui8) -> ()
  go.return
}

// -----

go.func @f(%c: send chan int) {
  // expected-error @below {{cannot use send-only}}
  %0:3 = go.select case recv %c : send chan int
  go.return
}

// -----

go.func @f(%n: int, %frame: frame) attributes {structured} {
  go.switch "s" %n : int case 1 {
    go.defer.scope "r" %frame {
      // expected-error @below {{would skip the deferred calls}}
      go.fallthrough
    }
    go.yield
  } default {
    go.yield
  }
  go.return
}
