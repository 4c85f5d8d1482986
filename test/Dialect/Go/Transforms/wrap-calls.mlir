// RUN: go-opt %s --go-wrap-calls --go-wrap-calls --mlir-print-debuginfo=false | FileCheck %s

go.func @work(i8, i8) -> i1
go.func @plain()

// CHECK-LABEL: go.func @known(
// CHECK-SAME:    %[[N:.*]]: i8)
// CHECK:         %[[WRAPPER:.*]] = go.closure @known.gowrap1(%[[N]] : i8) : !go.func<()>
// CHECK-NEXT:    go.go %[[WRAPPER]]()
// CHECK:       go.func internal @known.gowrap1(%[[CAPTURE:.*]]: i8) attributes {captures = 1 : i32, wrapper}
// CHECK-NEXT:    %[[WORK:.*]] = go.closure @work
// CHECK-NEXT:    %[[ONE:.*]] = go.constant(1 : i8)
// CHECK-NEXT:    go.call_indirect %[[WORK]](%[[CAPTURE]], %[[ONE]])
go.func @known(%n: i8) {
  %work = go.closure @work : !go.func<(i8, i8) -> i1>
  %one = go.constant(1 : i8) : i8
  go.go %work(%n, %one) : !go.func<(i8, i8) -> i1>, i8, i8
  go.return
}

// Only the deferred call of a function that may be nil needs a wrapper.
// CHECK-LABEL: go.func shared @no_arguments(
// CHECK-SAME:    %[[FRAME:.*]]: !go.frame, %[[F:.*]]: !go.func<()>)
// CHECK-NEXT:    go.go %[[F]]()
// CHECK-NEXT:    %[[PLAIN:.*]] = go.closure @plain
// CHECK-NEXT:    go.defer %[[FRAME]], %[[PLAIN]]()
// CHECK-NEXT:    %[[WRAPPER:.*]] = go.closure @no_arguments.deferwrap1(%[[F]] :
// CHECK-NEXT:    go.defer %[[FRAME]], %[[WRAPPER]]()
// CHECK:       go.func shared @no_arguments.deferwrap1(
go.func shared @no_arguments(%frame: !go.frame, %f: !go.func<()>) {
  go.go %f() : !go.func<()>
  %plain = go.closure @plain : !go.func<()>
  go.defer %frame, %plain() : !go.func<()>
  go.defer %frame, %f() : !go.func<()>
  go.return
}
