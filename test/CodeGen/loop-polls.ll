; RUN: go-llc %s -O1 -emit=llvm | FileCheck %s
; RUN: go-llc %s -O1 -goarch=arm64 -emit=llvm | FileCheck %s
; RUN: go-llc %s -O1 -goarch=riscv64 -emit=llvm | FileCheck %s

@flag = external global i1
declare i1 @perhaps_a_leaf()

; CHECK-LABEL: @endless(
; CHECK:       call {{.*}}@gort_poll
define void @endless() {
  br label %loop
loop:
  br label %loop
}

; CHECK-LABEL: @not_preempted(
; CHECK-NOT:   @gort_poll
define void @not_preempted() "go-nosplit" {
  br label %loop
loop:
  br label %loop
}

; CHECK-LABEL: @calls_unknown(
; CHECK:       call {{.*}}@gort_poll
define i1 @calls_unknown() noinline {
  br label %loop
loop:
  %done = call i1 @perhaps_a_leaf()
  br i1 %done, label %exit, label %loop
exit:
  %result = call i1 @perhaps_a_leaf()
  ret i1 %result
}

; CHECK-LABEL: @calls_safepoint(
; CHECK-NOT:   @gort_poll
define void @calls_safepoint() {
  br label %loop
loop:
  %done = call i1 @calls_unknown()
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Only the copy for long slices polls.
; CHECK-LABEL: @walks_memory(
; CHECK:       icmp uge i64 %{{.*}}, 16384
; CHECK:       br i1 %{{.*}}, label %loop.long, label %loop,
; CHECK-NOT:   @gort_poll
; CHECK:       {{^}}loop.long:
; CHECK:       call {{.*}}@gort_poll
define void @walks_memory(ptr %slice, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %element = getelementptr i64, ptr %slice, i64 %i
  store i64 %i, ptr %element
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %length
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @short(
; CHECK-NOT:   @gort_poll
define i64 @short(i64 %seed) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %x = phi i64 [%seed, %entry], [%square, %loop]
  %square = mul i64 %x, %x
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %square
}

; CHECK-LABEL: @long(
; CHECK:       call {{.*}}@gort_poll
define i64 @long(i64 %seed, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %x = phi i64 [%seed, %entry], [%square, %loop]
  %square = mul i64 %x, %x
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %square
}

; CHECK-LABEL: @irreducible(
; CHECK:       call {{.*}}@gort_poll
define void @irreducible(i1 %start) {
  br i1 %start, label %left, label %right
left:
  store volatile i1 true, ptr @flag
  br label %right
right:
  %seen = load volatile i1, ptr @flag
  br label %left
}
