// RUN: go-opt %s --inline --mlir-print-local-scope | FileCheck %s

go.func @use(int)

// CHECK-NOT: go.func internal @statements
go.func internal @statements(%c: bool, %n: int) attributes {structured} {
  go.if %c {
    go.call @use(%n) : (int) loc("a.go":2:1)
    go.yield
  }
  go.return
}

go.func @returns_early(%c: bool, %n: int) attributes {structured} {
  go.if %c {
    go.return
  }
  go.call @use(%n) : (int)
  go.return
}

go.func @recovers(%c: bool) attributes {structured} {
  go.if %c {
    %0 = go.recover : any
    go.yield
  }
  go.return
}

go.func @blocks(%c: bool, %n: int) {
  cf.cond_br %c, ^then, ^end
^then:
  go.call @use(%n) : (int)
  cf.br ^end
^end:
  go.return
}

// CHECK-LABEL: @structured_caller(
// CHECK-NEXT:    go.if %c {
// CHECK-NEXT:      go.call @use(%n) : (int) loc(callsite("statements"("a.go":2:1) at "a.go":9:1))
// CHECK:         go.call @returns_early
// CHECK-NEXT:    go.call @recovers
// CHECK-NEXT:    go.call @blocks
go.func @structured_caller(%c: bool, %n: int) attributes {structured} {
  go.call @statements(%c, %n) : (bool, int) loc("a.go":9:1)
  go.call @returns_early(%c, %n) : (bool, int)
  go.call @recovers(%c) : (bool)
  go.call @blocks(%c, %n) : (bool, int)
  go.return
}

// CHECK-LABEL: @flat_caller(
// CHECK-NEXT:    go.call @structured_caller
// CHECK-NEXT:    cf.cond_br
go.func @flat_caller(%c: bool, %n: int) {
  go.call @structured_caller(%c, %n) : (bool, int)
  go.call @blocks(%c, %n) : (bool, int)
  go.return
}
