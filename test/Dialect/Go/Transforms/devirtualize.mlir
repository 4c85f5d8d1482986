// RUN: go-opt %s --go-devirtualize --mlir-print-debuginfo=false | FileCheck %s

!Both = !go.interface<A: !go.func<()>, B: !go.func<()>>
!B = !go.interface<B: !go.func<()>>
go.func @a(!go.ptr<i8>)
go.func @b(!go.ptr<i8>)

// CHECK-LABEL: @closure(
// CHECK:         go.call @a(%arg0)
go.func @closure(%p: !go.ptr<i8>) {
  %f = go.closure @a : !go.func<(!go.ptr<i8>)>
  go.call_indirect %f(%p) : !go.func<(!go.ptr<i8>)>, (!go.ptr<i8>) -> ()
  go.return
}

// CHECK-LABEL: @method_after_conversion(
// CHECK:         go.call @b(%arg0)
go.func @method_after_conversion(%p: !go.ptr<i8>) {
  %both = go.iface.make %p [@a, @b] : !go.ptr<i8> to !Both
  %b = go.iface.convert %both : !Both to !B
  go.iface.call %b[0]() : !B, () -> ()
  go.return
}

// CHECK-LABEL: @method_of_value(
// CHECK:         %[[COPY:.*]] = go.alloc
// CHECK-NEXT:    go.store %arg0, %[[COPY]]
// CHECK-NEXT:    go.call @b(%[[COPY]])
go.func @method_of_value(%n: i8) {
  %b = go.iface.make %n [@b] : i8 to !B
  go.iface.call %b[0]() : !B, () -> ()
  go.return
}

// CHECK-LABEL: @assertions(
// CHECK:         %[[YES:.*]] = go.constant(true)
// CHECK-NEXT:    %[[NO:.*]] = go.constant(false)
// CHECK-NEXT:    %[[UNKNOWN:.*]] = go.iface.is
// CHECK-NEXT:    go.iface.assert {{.*}} to i16
// CHECK-NEXT:    go.return %[[YES]], %[[NO]], %[[UNKNOWN]], %arg0
go.func @assertions(%n: i8) -> (i1, i1, i1, i8) {
  %b = go.iface.make %n [@b] : i8 to !B
  %0 = go.iface.is %b : !B is i8
  %1 = go.iface.is %b : !B is i16
  %2 = go.iface.is %b : !B is !Both
  %3 = go.iface.assert %b : !B to i8
  %4 = go.iface.assert %b : !B to i16
  go.return %0, %1, %2, %3 : i1, i1, i1, i8
}
