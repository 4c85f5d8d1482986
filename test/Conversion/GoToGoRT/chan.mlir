// RUN: go-opt %s --convert-go-to-gort --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @send_passes_address(
// CHECK-SAME:    %[[CHAN:[^:]+]]: {{.*}}, %[[VALUE:[^:]+]]: i32)
// CHECK:         %[[SLOT:.*]] = gossa.slot size 4 align 4
// CHECK:         gossa.store %[[VALUE]], %[[SLOT]]
// CHECK:         %[[POINTER:.*]] = gossa.split %[[CHAN]]
// CHECK:         gort.chan_send %[[POINTER]], %[[SLOT]]
go.func @send_passes_address(%chan: !go.chan<i32>, %value: i32) {
  go.chan.send %chan, %value : !go.chan<i32>
  go.return
}

// CHECK-LABEL: @receive(
// CHECK:         %[[SLOT:.*]] = gossa.slot size 8 align 8
// CHECK:         %[[OK:.*]] = gort.chan_recv %{{.*}}, %[[SLOT]]
// CHECK:         %[[VALUE:.*]] = gossa.load %[[SLOT]] : f64
// CHECK:         gort.chan_close
// CHECK:         go.return %[[VALUE]], %[[OK]]
go.func @receive(%chan: !go.chan<f64>) -> (f64, i1) {
  %value, %ok = go.chan.recv %chan : !go.chan<f64>
  go.chan.close %chan : !go.chan<f64>
  go.return %value, %ok : f64, i1
}

// A channel needs only the shape of its elements.
// CHECK-LABEL: @make(
// CHECK:         %[[SHAPE:.*]] = gossa.address_of @"go:shape.16.8.01"
// CHECK:         %[[CAPACITY:.*]] = arith.extsi %{{.*}} : i8 to i64
// CHECK:         %[[CHAN:.*]] = gort.chan_make %[[SHAPE]], %[[CAPACITY]]
// CHECK:         gort.chan_len %[[CHAN]]
go.func @make(%n: i8) -> !go.int {
  %chan = go.chan.make %n : i8 -> !go.chan<!go.string>
  %length = go.len %chan : !go.chan<!go.string>
  go.return %length : !go.int
}

// CHECK-LABEL: @select_with_default(
// CHECK:         %[[CASES:.*]] = gossa.slot size 192
// CHECK:         %[[BLOCK:.*]] = arith.constant false
// CHECK:         %[[COUNT:.*]] = arith.constant 2
// CHECK:         gort.select %[[CASES]], %[[COUNT]], %[[BLOCK]]
go.func @select_with_default(%c: !go.chan<i32>, %x: i32) -> i32 {
  %index, %ok, %received = go.select [true, false] (%c, %c) (%x) default : (!go.chan<i32>, !go.chan<i32>) (i32) -> (i32)
  go.return %received : i32
}

// CHECK-LABEL: @start(
// CHECK:         %[[FUNCTION:.*]] = gossa.address_of @"go:func.start"
// CHECK:         gort.go %[[FUNCTION]]
go.func @start() {
  %f = go.closure @start : !go.func<()>
  go.go %f() : !go.func<()>
  go.return
}
