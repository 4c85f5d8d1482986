// Upstream's passes must keep what panics, blocks or loops for ever.
// RUN: go-opt %s --canonicalize --cse --sccp --loop-invariant-code-motion --symbol-dce \
// RUN:   --mlir-print-debuginfo=false | FileCheck %s

// CHECK-LABEL: @cannot_panic(
// CHECK-NEXT:    go.return
go.func @cannot_panic(%n: int8, %u: uint8, %x: float64, %s: []int8, %a: *[4]int8, %m: map[int8]int8) {
  %three = go.constant 3 : int8
  %0 = go.div %x, %x : float64
  %1 = go.rem %n, %three : int8
  %2 = go.shl %n, %u : int8, uint8
  %3 = go.cmp eq %x, %x : float64
  %4 = go.len %s : []int8
  %5 = go.index_addr %a[%three] : *[4]int8, int8
  %6 = go.slice.make %three, %three : int8, int8 -> []int8
  %7:2 = go.map.lookup %m[%n] : map[int8]int8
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
// CHECK-NEXT:    go.slice.make
go.func @may_panic(%n: int8, %i: any, %a: *[4]int8, %m: map[any]int8) {
  %four = go.constant 4 : int8
  %0 = go.div %n, %n : int8
  %1 = go.shl %n, %n : int8, int8
  %2 = go.cmp eq %i, %i : any
  go.nil_check %a : *[4]int8
  %3 = go.index_addr %a[%four] : *[4]int8, int8
  %4 = go.slice.make %n, %four : int8, int8 -> []int8
  %5:2 = go.map.lookup %m[%i] : map[any]int8
  %6 = go.iface.assert %i : any to int8
  %7 = go.slice.make %four, %four : int8, int8 -> [][140737488355328]int8
  go.return
}

// CHECK-LABEL: @loads(
// CHECK-NEXT:    %[[BEFORE:.*]] = go.load
// CHECK-NEXT:    go.chan.recv
// CHECK-NEXT:    %[[AFTER:.*]] = go.load
// CHECK-NEXT:    go.return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
go.func @loads(%p: *int8, %c: chan int8) -> (int8, int8, int8) {
  %0 = go.load %p : *int8
  %1 = go.load %p : *int8
  %2:2 = go.chan.recv %c : chan int8
  %3 = go.load %p : *int8
  go.return %0, %1, %3 : int8, int8, int8
}

// CHECK-LABEL: @each_is_new(
// CHECK-COUNT-2: go.alloc
// CHECK-COUNT-2: go.len
go.func @each_is_new(%c: chan int8) -> (*int8, *int8, int, int) {
  %0 = go.alloc : *int8
  %1 = go.alloc : *int8
  %2 = go.len %c : chan int8
  %3 = go.len %c : chan int8
  go.return %0, %1, %2, %3 : *int8, *int8, int, int
}

// CHECK-LABEL: @endless(
// CHECK-NEXT:    go.for
go.func @endless() attributes {structured} {
  go.for "l" do {
    go.yield
  }
  go.return
}

go.func internal @returns_early(%c: bool) -> bool attributes {structured} {
  go.if %c {
    go.return %c : bool
  }
  %no = go.constant false : bool
  go.return %no : bool
}

// CHECK-LABEL: @result_is_not_constant(
// CHECK-NEXT:    %[[RESULT:.*]] = go.call @returns_early
// CHECK-NEXT:    go.return %[[RESULT]]
go.func @result_is_not_constant(%c: bool) -> bool {
  %0 = go.call @returns_early(%c) : (bool) -> bool
  go.return %0 : bool
}
