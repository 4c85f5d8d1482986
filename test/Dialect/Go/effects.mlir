// Upstream's passes must keep what panics, blocks or loops for ever.
// RUN: go-opt %s --canonicalize --cse --sccp --loop-invariant-code-motion --symbol-dce \
// RUN:   --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @cannot_panic(
// CHECK-NEXT:    go.return
go.func @cannot_panic(%n: i8, %u: ui8, %x: f64, %s: !go.slice<i8>, %a: !go.ptr<!go.array<4, i8>>, %m: !go.map<i8, i8>) {
  %three = go.constant(3 : i8) : i8
  %0 = go.div %x, %x : f64
  %1 = go.rem %n, %three : i8
  %2 = go.shl %n, %u : i8, ui8
  %3 = go.cmp eq %x, %x : f64
  %4 = go.len %s : !go.slice<i8>
  %5 = go.index_addr %a[%three] : !go.ptr<!go.array<4, i8>>, i8 -> !go.ptr<i8>
  %6 = go.slice.make %three, %three : (i8, i8) -> !go.slice<i8>
  %7:2 = go.map.lookup %m[%n] : !go.map<i8, i8>
  go.return
}

// CHECK-LABEL: @may_panic(
// CHECK-NEXT:    go.constant
// CHECK-NEXT:    go.div
// CHECK-NEXT:    go.shl
// CHECK-NEXT:    go.cmp
// CHECK-NEXT:    go.nil_check
// CHECK-NEXT:    go.index_addr
// CHECK-NEXT:    go.slice.make
// CHECK-NEXT:    go.map.lookup
// CHECK-NEXT:    go.iface.assert
go.func @may_panic(%n: i8, %i: !go.interface<>, %a: !go.ptr<!go.array<4, i8>>, %m: !go.map<!go.interface<>, i8>) {
  %four = go.constant(4 : i8) : i8
  %0 = go.div %n, %n : i8
  %1 = go.shl %n, %n : i8, i8
  %2 = go.cmp eq %i, %i : !go.interface<>
  go.nil_check %a : !go.ptr<!go.array<4, i8>>
  %3 = go.index_addr %a[%four] : !go.ptr<!go.array<4, i8>>, i8 -> !go.ptr<i8>
  %4 = go.slice.make %n, %four : (i8, i8) -> !go.slice<i8>
  %5:2 = go.map.lookup %m[%i] : !go.map<!go.interface<>, i8>
  %6 = go.iface.assert %i : !go.interface<> to i8
  go.return
}

// CHECK-LABEL: @loads(
// CHECK-NEXT:    %[[BEFORE:.*]] = go.load
// CHECK-NEXT:    go.chan.recv
// CHECK-NEXT:    %[[AFTER:.*]] = go.load
// CHECK-NEXT:    go.return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
go.func @loads(%p: !go.ptr<i8>, %c: !go.chan<i8>) -> (i8, i8, i8) {
  %0 = go.load %p : !go.ptr<i8>
  %1 = go.load %p : !go.ptr<i8>
  %2:2 = go.chan.recv %c : !go.chan<i8>
  %3 = go.load %p : !go.ptr<i8>
  go.return %0, %1, %3 : i8, i8, i8
}

// CHECK-LABEL: @each_is_new(
// CHECK-COUNT-2: go.alloc
// CHECK-COUNT-2: go.len
go.func @each_is_new(%c: !go.chan<i8>) -> (!go.ptr<i8>, !go.ptr<i8>, !go.int, !go.int) {
  %0 = go.alloc : !go.ptr<i8>
  %1 = go.alloc : !go.ptr<i8>
  %2 = go.len %c : !go.chan<i8>
  %3 = go.len %c : !go.chan<i8>
  go.return %0, %1, %2, %3 : !go.ptr<i8>, !go.ptr<i8>, !go.int, !go.int
}

// CHECK-LABEL: @endless(
// CHECK-NEXT:    go.for
go.func @endless() attributes {structured} {
  go.for "l" do {
    go.yield
  }
  go.return
}

go.func internal @returns_early(%c: i1) -> i1 attributes {structured} {
  go.if %c {
    go.return %c : i1
  }
  %no = go.constant(false) : i1
  go.return %no : i1
}

// CHECK-LABEL: @result_is_not_constant(
// CHECK-NEXT:    %[[RESULT:.*]] = go.call @returns_early
// CHECK-NEXT:    go.return %[[RESULT]]
go.func @result_is_not_constant(%c: i1) -> i1 {
  %0 = go.call @returns_early(%c) : (i1) -> i1
  go.return %0 : i1
}
