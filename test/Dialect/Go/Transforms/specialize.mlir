// RUN: go-opt %s --go-inline --mlir-print-debuginfo=false | FileCheck %s

!Visit = !go.func<(i8)>
go.global @kept : !Visit

go.func @walk(%visit: !Visit, %n: i8) {
  go.call_indirect %visit(%n) : !Visit, (i8) -> ()
  go.call @walk(%visit, %n) : (!Visit, i8) -> ()
  go.return
}

go.func @keep(%visit: !Visit, %n: i8) {
  %kept = go.address_of @kept : !go.ptr<!Visit>
  go.store %visit, %kept : !go.ptr<!Visit>
  go.call @keep(%visit, %n) : (!Visit, i8) -> ()
  go.return
}

go.func internal @literal(%n: i8, %last: !go.ptr<i8>) attributes {captures = 1 : i32} {
  go.store %n, %last : !go.ptr<i8>
  go.return
}

// A copy of `keep` would make a closure on the heap at each call.
// CHECK-LABEL: go.func @caller(
// CHECK:         go.call @main.copy1.walk(%arg0, %arg1)
// CHECK-NEXT:    go.call @main.copy1.walk(%arg0, %arg1)
// CHECK-NEXT:    go.call @keep(
go.func @caller(%last: !go.ptr<i8>, %n: i8) {
  %visit = go.closure @literal(%last : !go.ptr<i8>) : !Visit
  go.call @walk(%visit, %n) : (!Visit, i8) -> ()
  go.call @walk(%visit, %n) : (!Visit, i8) -> ()
  go.call @keep(%visit, %n) : (!Visit, i8) -> ()
  go.return
}

// CHECK-LABEL: go.func internal @main.copy1.walk(
// CHECK-SAME:    %[[LAST:.*]]: !go.ptr<i8>, %[[N:.*]]: i8) attributes {display_name = "walk"}
// CHECK-NEXT:    go.store %[[N]], %[[LAST]]
// CHECK-NEXT:    go.call @main.copy1.walk(%[[LAST]], %[[N]])
// CHECK-NEXT:    go.return
