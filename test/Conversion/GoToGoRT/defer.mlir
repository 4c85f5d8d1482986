// RUN: go-opt %s --convert-go-to-gort --mlir-print-debuginfo=false | FileCheck %s

go.func @first()
go.func @second()

// Calls that are deferred at most once run directly, the last one first.
// CHECK-LABEL: @static(
// CHECK:         gort.frame_enter %[[FRAME:.*]]
// CHECK-NEXT:    gossa.catch %[[FRAME]]
// CHECK-NOT:     gort.new
// CHECK:         go.call @second()
// CHECK:         go.call @first()
// CHECK:         gort.frame_leave %[[FRAME]]
go.func @static(%again: bool) {
  %frame = go.defer.frame
  go.defer.enter %frame body ^body recovered ^done
^later:
  %second = go.closure @second : func()
  go.defer stack %frame, %second() : func()
  cf.br ^done
^body:
  %first = go.closure @first : func()
  go.defer stack %frame, %first() : func()
  cf.cond_br %again, ^later, ^done
^done:
  go.defer.run %frame
  go.return
}

// CHECK-LABEL: @in_a_loop(
// CHECK:         gort.new
// CHECK:       ^[[TEST:bb[0-9]+]]:  // 2 preds
// CHECK:         gossa.call_indirect closure
// CHECK-NEXT:    cf.br
// CHECK:         gort.frame_leave
go.func @in_a_loop(%again: bool, %f: func()) {
  %frame = go.defer.frame
  go.defer.enter %frame body ^body recovered ^done
^body:
  go.defer %frame, %f() : func()
  cf.cond_br %again, ^body, ^done
^done:
  go.defer.run %frame
  go.return
}

// CHECK-LABEL: @panic_again(
// CHECK:         %[[TYPE:.*]], %[[DATA:.*]] = gort.recover
// CHECK:         gort.panic %[[TYPE]], %[[DATA]]
// CHECK-NEXT:    gossa.unreachable
go.func @panic_again() {
  %value = go.recover : any
  go.panic %value : any
}
