// RUN: go-opt %s --convert-gossa-to-llvm | go-translate --mlir-to-llvmir | FileCheck %s

// CHECK: @table = linkonce_odr dso_local constant <{ [4 x i8], i32, [1000 x i8] }> <{ [4 x i8] c"ab\00\00", i32 8, [1000 x i8] zeroinitializer }>
gossa.global shared @table size 1008 align 8 = "ab" with [#gossa.reloc<4, 4, @table + 8>] {constant}

// An addend is as wide as an address.
// CHECK: @far = {{.*}} <{ ptr getelementptr (i8, ptr @table, i64 5000000000), ptr getelementptr (i8, ptr @far, i64 5000000000) }>
gossa.global shared @far size 16 align 8 = "" with [#gossa.reloc<0, 8, @table + 5000000000>, #gossa.reloc<8, 8, @far + 5000000000>]

// CHECK-LABEL: define dso_local zeroext i1 @convention(i8 zeroext %0, ptr noalias captures(none) %1, ptr nest %2)
// CHECK:         load i8, ptr %2
gossa.func @convention(%n: i8, %copy: !gossa.ptr {gossa.lent}, %self: !gossa.ptr) -> i1 attributes {closure} {
  %flag = gossa.load %self : i1
  gossa.return %flag : i1
}

// CHECK-LABEL: @check(
// CHECK:         %[[FAILS:.*]] = icmp uge i64 %0, %1
// CHECK:         br i1 %[[FAILS]]
// CHECK:         call void @gort_panic_bounds(i64 %0, i64 %1, i64 1)
// CHECK-NEXT:    unreachable
gossa.func @check(%i: i64, %n: i64) {
  gossa.check_bounds index %i, %n
  gossa.return
}

// A declaration stands for the definition that has its link name, whatever its type.
// CHECK-LABEL: @linked(
// CHECK:         call void @check(ptr null)
gossa.func private @alias(!gossa.ptr) attributes {link_name = "check"}
gossa.func @linked() {
  %nil = gossa.null
  gossa.call @alias(%nil) : (!gossa.ptr) -> ()
  gossa.return
}

// CHECK-LABEL: @guarded(
// CHECK-SAME:    personality ptr @gort_personality
// CHECK:         call void @linked()
// CHECK:         invoke void @linked()
// CHECK:         landingpad
// CHECK:         @gort_frame_catch
// CHECK:         call void @gort_frame_leave
// CHECK-NEXT:    call void @linked()
gossa.func @guarded() {
  %frame = gossa.slot size 16 align 8
  gossa.call @linked() : () -> ()
  gort.frame_enter %frame
  gossa.catch %frame body ^body recovered ^done
^body:
  gossa.call @linked() : () -> ()
  cf.br ^done
^done:
  gort.frame_leave %frame
  gossa.call @linked() : () -> ()
  gossa.return
}

// CHECK-LABEL: @inlined(
// CHECK:         call void @linked(), !dbg ![[POSITION:[0-9]+]]
// CHECK:       ![[POSITION]] = !DILocation(line: 3, column: 4, scope: ![[CALLEE:[0-9]+]], inlinedAt: ![[SITE:[0-9]+]])
// CHECK:       ![[CALLEE]] = distinct !DISubprogram(name: "p.callee"
// CHECK:       ![[SITE]] = !DILocation(line: 7
gossa.func @inlined() {
  gossa.call @linked() : () -> () loc(callsite("p.callee"("callee.go":3:4) at "caller.go":7:8))
  gossa.return loc("caller.go":8:1)
} loc("caller.go":6:1)
