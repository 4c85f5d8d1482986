// RUN: go-opt %s --convert-go-to-gort --split-input-file --verify-diagnostics

// expected-error @below {{is structured; run go-flatten first}}
go.func @structured() attributes {structured} {
  go.return
}

// -----

go.func @with_arguments(%f: func(bool), %x: bool) {
  // expected-error @below {{must call a func(); run go-wrap-calls first}}
  go.go %f(%x) : func(bool)
  go.return
}

// -----

// expected-error @below {{unsupported architecture "mips"}}
module attributes {go.arch = "mips"} {
  go.func @f()
}
