// RUN: go-opt %s --loop-invariant-code-motion --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @loop(
// CHECK-NEXT:    go.cmp
// CHECK-NEXT:    go.mul
// CHECK-NEXT:    go.len %s
// CHECK-NEXT:    go.for
// CHECK:           go.div
// CHECK-NEXT:      go.load
// CHECK-NEXT:      go.len %c
// CHECK-NEXT:      go.alloc
go.func @loop(%m: int, %n: int, %p: *int, %s: []int, %c: chan int) attributes {structured} {
  go.for "l" while {
    %more = go.cmp lt %m, %n : int
    go.condition %more
  } do {
    %0 = go.mul %m, %n : int
    %1 = go.len %s : []int
    %2 = go.div %m, %n : int
    %3 = go.load %p : *int
    %4 = go.len %c : chan int
    %5 = go.alloc : *int
    go.yield
  }
  go.return
}
