// RUN: go-opt %s --go-inline --mlir-print-debuginfo=false | FileCheck %s

!Visit = !go<func(int8)>
go.global @kept : !Visit

go.func @walk(%visit: !Visit, %n: int8) {
  go.call_indirect %visit(%n) : !Visit
  go.call @walk(%visit, %n) : (!Visit, int8)
  go.return
}

go.func @keep(%visit: !Visit, %n: int8) {
  %kept = go.address_of @kept : *!Visit
  go.store %visit, %kept : *!Visit
  go.call @keep(%visit, %n) : (!Visit, int8)
  go.return
}

go.func internal @literal(%n: int8) captures(%last: *int8) {
  go.store %n, %last : *int8
  go.return
}

// A copy of `keep` would make a closure on the heap at each call.
// CHECK-LABEL: go.func @caller(
// CHECK:         go.call @main.copy1.walk(%last, %n)
// CHECK-NEXT:    go.call @main.copy1.walk(%last, %n)
// CHECK-NEXT:    go.call @keep(
go.func @caller(%last: *int8, %n: int8) {
  %visit = go.closure @literal(%last : *int8) : !Visit
  go.call @walk(%visit, %n) : (!Visit, int8)
  go.call @walk(%visit, %n) : (!Visit, int8)
  go.call @keep(%visit, %n) : (!Visit, int8)
  go.return
}

// CHECK-LABEL: go.func internal @main.copy1.walk(
// CHECK-SAME:    %[[LAST:.*]]: *int8, %[[N:.*]]: int8) attributes {display_name = "walk"}
// CHECK-NEXT:    go.store %[[N]], %[[LAST]]
// CHECK-NEXT:    go.call @main.copy1.walk(%[[LAST]], %[[N]])
// CHECK-NEXT:    go.return
