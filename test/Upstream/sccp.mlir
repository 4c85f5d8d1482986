// RUN: go-opt %s --sccp --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @twice(
// CHECK-NEXT:    go.add %n, %n
go.func internal @twice(%n: int) -> int {
  %0 = go.add %n, %n : int
  go.return %0 : int
}

go.func @two() -> int attributes {structured} {
  %0 = go.constant 2 : int
  go.return %0 : int
}

// CHECK-LABEL: @flat_caller(
go.func @flat_caller() -> int {
  %one = go.constant 1 : int
  %0 = go.call @twice(%one) : (int) -> int
  go.return %0 : int
}

// CHECK-LABEL: @structured_caller(
// CHECK:         %[[FOUR:.*]] = go.constant 4 : int
// CHECK:         go.call @twice(%[[FOUR]])
go.func @structured_caller(%c: bool) attributes {structured} {
  %two = go.call @two() : () -> int
  go.if %c {
    %four = go.mul %two, %two : int
    %0 = go.call @twice(%four) : (int) -> int
    go.yield
  }
  go.return
}

// In the first round the field is zero, but not in the next.
// CHECK-LABEL: @field_of_loop_variable(
// CHECK:         %[[FIELD:.*]] = go.field
// CHECK:         go.call @twice(%[[FIELD]])
go.func @field_of_loop_variable() {
  %zero = go.constant 0 : int
  %one = go.constant 1 : int
  cf.br ^loop(%zero : !go.int)
^loop(%i: !go.int):
  %record = go.struct(%i) : struct{I: int}
  %field = go.field %record[I] : struct{I: int}
  %0 = go.call @twice(%field) : (int) -> int
  %next = go.add %i, %one : int
  cf.br ^loop(%next : !go.int)
}
