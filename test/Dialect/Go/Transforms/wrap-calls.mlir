// RUN: go-opt %s --go-wrap-calls --go-wrap-calls --mlir-print-debuginfo=false | FileCheck %s

go.func @work(int8, int8) -> bool
go.func @plain()

// CHECK-LABEL: go.func @known(
// CHECK-SAME:    %[[N:.*]]: int8)
// CHECK:         %[[WRAPPER:.*]] = go.closure @known.gowrap1(%[[N]] : int8) : func()
// CHECK-NEXT:    go.go %[[WRAPPER]]()
// CHECK:       go.func internal @known.gowrap1() captures(%[[CAPTURE:.*]]: int8) attributes {wrapper}
// CHECK-NEXT:    %[[WORK:.*]] = go.closure @work
// CHECK-NEXT:    %[[ONE:.*]] = go.constant 1
// CHECK-NEXT:    go.call_indirect %[[WORK]](%[[CAPTURE]], %[[ONE]])
go.func @known(%n: int8) {
  %work = go.closure @work : func(int8, int8) bool
  %one = go.constant 1 : int8
  go.go %work(%n, %one) : func(int8, int8) bool
  go.return
}

// Only the deferred call of a function that may be nil needs a wrapper.
// CHECK-LABEL: go.func shared @no_arguments(
// CHECK-SAME:    %[[FRAME:.*]]: frame, %[[F:.*]]: func())
// CHECK-NEXT:    go.go %[[F]]()
// CHECK-NEXT:    %[[PLAIN:.*]] = go.closure @plain
// CHECK-NEXT:    go.defer %[[FRAME]], %[[PLAIN]]()
// CHECK-NEXT:    %[[WRAPPER:.*]] = go.closure @no_arguments.deferwrap1(%[[F]] :
// CHECK-NEXT:    go.defer %[[FRAME]], %[[WRAPPER]]()
// CHECK:       go.func shared @no_arguments.deferwrap1(
go.func shared @no_arguments(%frame: frame, %f: func()) {
  go.go %f() : func()
  %plain = go.closure @plain : func()
  go.defer %frame, %plain() : func()
  go.defer %frame, %f() : func()
  go.return
}
