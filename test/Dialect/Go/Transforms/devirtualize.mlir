// RUN: go-opt %s --go-devirtualize --mlir-print-debuginfo=false | FileCheck %s

!Both = !go<interface{A: func(), B: func()}>
!B = !go<interface{B: func()}>
go.func @a(*int8)
go.func @b(*int8)

// CHECK-LABEL: @closure(
// CHECK:         go.call @a(%p)
go.func @closure(%p: *int8) {
  %f = go.closure @a : func(*int8)
  go.call_indirect %f(%p) : func(*int8)
  go.return
}

// CHECK-LABEL: @method_after_conversion(
// CHECK:         go.call @b(%p)
go.func @method_after_conversion(%p: *int8) {
  %both = go.iface.make %p [@a, @b] : *int8 to !Both
  %b = go.iface.convert %both : !Both to !B
  go.iface.call %b[0]() : !B
  go.return
}

// CHECK-LABEL: @method_of_value(
// CHECK:         %[[COPY:.*]] = go.alloc
// CHECK-NEXT:    go.store %n, %[[COPY]]
// CHECK-NEXT:    go.call @b(%[[COPY]])
go.func @method_of_value(%n: int8) {
  %b = go.iface.make %n [@b] : int8 to !B
  go.iface.call %b[0]() : !B
  go.return
}

// CHECK-LABEL: @assertions(
// CHECK:         %[[YES:.*]] = go.constant true
// CHECK-NEXT:    %[[NO:.*]] = go.constant false
// CHECK-NEXT:    %[[UNKNOWN:.*]] = go.iface.is
// CHECK-NEXT:    go.iface.assert {{.*}} to int16
// CHECK-NEXT:    go.return %[[YES]], %[[NO]], %[[UNKNOWN]], %n
go.func @assertions(%n: int8) -> (bool, bool, bool, int8) {
  %b = go.iface.make %n [@b] : int8 to !B
  %0 = go.iface.is %b : !B is int8
  %1 = go.iface.is %b : !B is int16
  %2 = go.iface.is %b : !B is !Both
  %3 = go.iface.assert %b : !B to int8
  %4 = go.iface.assert %b : !B to int16
  go.return %0, %1, %2, %3 : bool, bool, bool, int8
}
