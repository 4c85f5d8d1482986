// RUN: go-opt %s --convert-go-to-gort --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @send_passes_address(
// CHECK-SAME:    %[[CHAN:[^:]+]]: {{.*}}, %[[VALUE:[^:]+]]: int32)
// CHECK:         %[[SLOT:.*]] = gossa.slot size 8 align 8
// CHECK:         gossa.store %[[VALUE]], %[[SLOT]]
// CHECK:         %[[POINTER:.*]] = gossa.split %[[CHAN]]
// CHECK:         gort.chan_send %[[POINTER]], %[[SLOT]]
go.func @send_passes_address(%chan: chan int32, %value: int32) {
  go.chan.send %chan, %value : chan int32
  go.return
}

// CHECK-LABEL: @receive(
// CHECK:         %[[SLOT:.*]] = gossa.slot size 8 align 8
// CHECK:         %[[OK:.*]] = gort.chan_recv %{{.*}}, %[[SLOT]]
// CHECK:         %[[VALUE:.*]] = gossa.load %[[SLOT]] : f64
// CHECK:         gort.chan_close
// CHECK:         go.return %[[VALUE]], %[[OK]]
go.func @receive(%chan: chan float64) -> (float64, bool) {
  %value, %ok = go.chan.recv %chan : chan float64
  go.chan.close %chan : chan float64
  go.return %value, %ok : float64, bool
}

// A channel needs only the shape of its elements.
// CHECK-LABEL: @make(
// CHECK:         %[[SHAPE:.*]] = gossa.address_of @"go:shape.16.8.01"
// CHECK:         %[[CAPACITY:.*]] = arith.extsi %{{.*}} : i8 to i64
// CHECK:         %[[CHAN:.*]] = gort.chan_make %[[SHAPE]], %[[CAPACITY]]
// CHECK:         gort.chan_len %[[CHAN]]
go.func @make(%n: int8) -> int {
  %chan = go.chan.make %n : int8 -> chan string
  %length = go.len %chan : chan string
  go.return %length : int
}

// CHECK-LABEL: @select_with_default(
// CHECK:         %[[CASES:.*]] = gossa.slot size 288
// CHECK:         %[[BLOCK:.*]] = arith.constant false
// CHECK:         %[[COUNT:.*]] = arith.constant 3
// CHECK:         gort.select %[[CASES]], %[[COUNT]], %[[BLOCK]]
go.func @select_with_default(%c: chan int32, %x: int32) -> int32 {
  %index, %ok, %received = go.select
    case send %c, %x : chan int32
    case send %c, %x : chan int32
    case recv %c : chan int32
    default
  go.return %received : int32
}

// CHECK-LABEL: @start(
// CHECK:         %[[FUNCTION:.*]] = gossa.address_of @"go:func.start"
// CHECK:         gort.go %[[FUNCTION]]
go.func @start() {
  %f = go.closure @start : func()
  go.go %f() : func()
  go.return
}
