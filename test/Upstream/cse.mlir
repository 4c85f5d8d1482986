// RUN: go-opt %s --cse --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @across_regions(
// CHECK-NEXT:    %[[SUM:.*]] = go.add
// CHECK-NEXT:    go.if
// CHECK-NEXT:      go.return %[[SUM]]
go.func @across_regions(%c: bool, %n: int) -> int attributes {structured} {
  %0 = go.add %n, %n : int
  go.if %c {
    %1 = go.add %n, %n : int
    go.return %1 : int
  }
  go.return %0 : int
}

// CHECK-LABEL: @statement_may_write(
// CHECK-COUNT-2: go.load
go.func @statement_may_write(%c: bool, %p: *int, %n: int) -> (int, int) attributes {structured} {
  %0 = go.load %p : *int
  go.if %c {
    go.store %n, %p : *int
    go.yield
  }
  %1 = go.load %p : *int
  go.return %0, %1 : int, int
}
