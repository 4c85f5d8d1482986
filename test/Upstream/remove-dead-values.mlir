// RUN: go-opt %s --remove-dead-values --mlir-print-debuginfo=false | FileCheck %s

go.func @use(int)

// CHECK-LABEL: go.func internal @helper(%kept: int) {
// CHECK-NEXT:    go.call @use(%kept)
// CHECK-NEXT:    go.return{{$}}
go.func internal @helper(%kept: int, %dead: int) -> int {
  go.call @use(%kept) : (int)
  %0 = go.neg %dead : int
  go.return %0 : int
}

// CHECK-LABEL: go.func @exported(%ignored: int)
go.func @exported(%ignored: int) {
  go.return
}

// CHECK-LABEL: go.func internal @literal(%ignored: int)
go.func internal @literal(%ignored: int) {
  go.return
}

// CHECK-LABEL: @caller(
// CHECK-NEXT:    %[[SUM:.*]] = go.add
// CHECK-NEXT:    go.call @exported(%[[SUM]])
// CHECK-NEXT:    go.call @helper(%n) : (int){{$}}
go.func @caller(%n: int) -> func(int) attributes {structured} {
  %sum = go.add %n, %n : int
  go.call @exported(%sum) : (int)
  %product = go.mul %n, %n : int
  %0 = go.call @helper(%n, %product) : (int, int) -> int
  %f = go.closure @literal : func(int)
  go.return %f : func(int)
}

// CHECK-LABEL: @dead_argument_of_live_value(
// CHECK-NOT:     go.neg
// CHECK:         cf.cond_br %c, ^[[LOOP:bb[0-9]+]], ^[[LOOP]]{{$}}
go.func @dead_argument_of_live_value(%c: bool, %n: int) {
  cf.br ^loop(%n : !go.int)
^loop(%dead: !go.int):
  go.call @use(%n) : (int)
  %next = go.neg %dead : int
  cf.cond_br %c, ^loop(%next : !go.int), ^loop(%n : !go.int)
}

// CHECK-LABEL: @block_that_cannot_run(
// CHECK:         %[[NEGATED:.*]] = go.neg
// CHECK-NEXT:    go.call @use(%[[NEGATED]])
go.func @block_that_cannot_run(%n: int) {
  %no = go.constant false : bool
  cf.cond_br %no, ^never, ^end
^never:
  %0 = go.neg %n : int
  go.call @use(%0) : (int)
  cf.br ^end
^end:
  go.return
}
