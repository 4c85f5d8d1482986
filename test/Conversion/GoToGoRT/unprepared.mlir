// RUN: go-opt %s --convert-go-to-gort --split-input-file --verify-diagnostics

// expected-error @below {{is structured; run go-flatten first}}
go.func @structured() attributes {structured} {
  go.return
}

// -----

go.func @with_arguments(%f: !go.func<(i1)>, %x: i1) {
  // expected-error @below {{must call a func(); run go-wrap-calls first}}
  go.go %f(%x) : !go.func<(i1)>, i1
  go.return
}

// -----

// expected-error @below {{unsupported architecture "mips"}}
module attributes {go.arch = "mips"} {
  go.func @f()
}
