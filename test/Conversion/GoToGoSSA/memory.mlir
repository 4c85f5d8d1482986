// Values that live in memory keep the meaning of SSA values.
// RUN: go-opt %s --convert-go-to-gossa --mlir-print-debuginfo=false | FileCheck %s

!big = !go<[100]int64>

// CHECK-LABEL: @assign(
// CHECK-SAME:    %[[TO:[^:]+]]: !gossa.ptr, %[[FROM:[^:]+]]: !gossa.ptr)
// CHECK-NOT:     gossa.slot
// CHECK:         gossa.copy %[[TO]], %[[FROM]]
// CHECK:         gossa.clear %[[FROM]]
go.func @assign(%to: *!big, %from: *!big) {
  %value = go.load %from : *!big
  go.store %value, %to : *!big
  %zero = go.zero : !big
  go.store %zero, %from : *!big
  go.return
}

// CHECK-LABEL: @swap(
// CHECK-SAME:    %[[A:[^:]+]]: !gossa.ptr, %[[B:[^:]+]]: !gossa.ptr)
// CHECK:         %[[SAVED:.*]] = gossa.slot size 800
// CHECK:         gossa.copy %[[SAVED]], %[[A]]
// CHECK:         gossa.copy %[[A]], %[[B]]
// CHECK:         gossa.copy %[[B]], %[[SAVED]]
go.func @swap(%a: *!big, %b: *!big) {
  %x = go.load %a : *!big
  %y = go.load %b : *!big
  go.store %y, %a : *!big
  go.store %x, %b : *!big
  go.return
}

// CHECK-LABEL: @swap_on_an_edge(
// CHECK:       ^bb1(%[[X:.*]]: !gossa.ptr, %[[Y:.*]]: !gossa.ptr):
// CHECK:         gossa.copy %[[T:[^,]+]], %[[X]]
// CHECK:         gossa.copy %[[U:[^,]+]], %[[Y]]
// CHECK:         gossa.copy %[[OWN_X:[^,]+]], %[[T]]
// CHECK:         gossa.copy %[[OWN_Y:[^,]+]], %[[U]]
// CHECK:         cf.br ^bb1(%[[OWN_Y]], %[[OWN_X]] :
go.func @swap_on_an_edge(%a: !big, %b: !big) {
  cf.br ^loop(%a, %b : !big, !big)
^loop(%x: !big, %y: !big):
  cf.br ^loop(%y, %x : !big, !big)
}
