; RUN: go-llc %s -emit=llvm | FileCheck %s --check-prefixes=CHECK,OPT
; RUN: go-llc %s -O0 -emit=llvm | FileCheck %s
; RUN: go-llc %s -emit=obj -o %t.o
; RUN: go-llc %s -goarch=arm64 -emit=obj -o %t.o
; RUN: go-llc %s -goarch=riscv64 -emit=obj -o %t.o
; RUN: go-llc %s -level=v4 -emit=llvm | FileCheck %s --check-prefix=MASKED

declare ptr @gort_new(i64, ptr) nounwind
declare void @safepoint()
declare void @publish(ptr)

; CHECK-LABEL: @pointer(
; CHECK-NEXT:  asm {{.*}}pushq $$1\0A{{.*}}%slot)
; CHECK-NEXT:  store ptr
define void @pointer(ptr %slot, ptr %value) {
  store ptr %value, ptr %slot
  ret void
}

; CHECK-LABEL: @numbers(
; CHECK-NOT:   gort_marking
; CHECK:       ret void
define void @numbers(ptr %slot, ptr %source, i64 %size) {
  store i64 %size, ptr %slot
  call void @safepoint()
  call void @llvm.memmove.p0.p0.i64(ptr %slot, ptr %source, i64 8, i1 false)
  call void @safepoint()
  call void @llvm.memmove.p0.p0.i64(ptr %slot, ptr %source, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: @neighbours(
; CHECK:       asm {{.*}}pushq $$9\0A
; CHECK-NOT:   asm
; CHECK:       @safepoint
; CHECK-NEXT:  asm {{.*}}pushq $$1\0A
define void @neighbours(ptr %object, ptr %value) {
  %last = getelementptr i8, ptr %object, i64 24
  store ptr %value, ptr %last
  store ptr %value, ptr %object
  call void @safepoint()
  store ptr null, ptr %object
  ret void
}

; CHECK-LABEL: @copied_as_integer(
; CHECK:       asm {{.*}}pushq $$1\0A
; OPT-NEXT:    store i64
define void @copied_as_integer(ptr %slot, ptr %source) {
  call void @llvm.memmove.p0.p0.i64(ptr align 8 %slot, ptr align 8 %source, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @cleared_in_a_loop(
; OPT:         load volatile i64, ptr @gort_marking
; OPT:         call void @gort_barrier_range(ptr %slice,
; OPT:         @llvm.memset
define void @cleared_in_a_loop(ptr %slice, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %element = getelementptr inbounds ptr, ptr %slice, i64 %i
  store ptr null, ptr %element
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %length
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @atomics(
; CHECK-NEXT:  asm {{.*}}%first)
; CHECK-NEXT:  atomicrmw xchg
; CHECK-NEXT:  asm {{.*}}%second)
; CHECK-NEXT:  cmpxchg
; CHECK-NEXT:  atomicrmw add
define void @atomics(ptr %first, ptr %second, ptr %counter, ptr %value) {
  atomicrmw xchg ptr %first, ptr %value seq_cst
  cmpxchg ptr %second, ptr null, ptr %value seq_cst seq_cst
  atomicrmw add ptr %counter, i64 1 seq_cst
  ret void
}

; CHECK-LABEL: @on_the_stack(
; CHECK-NOT:   gort_marking
; CHECK:       ret void
define void @on_the_stack(ptr %value) {
  %slot = alloca ptr
  store ptr %value, ptr %slot
  call void @publish(ptr %slot)
  ret void
}

; Only the last two stores can destroy a pointer that a collection needs.
; CHECK-LABEL: @new_object(
; CHECK-NOT:   gort_marking
; CHECK:       store volatile ptr %b
; CHECK-NEXT:  asm
; CHECK-NEXT:  store volatile ptr %c
; CHECK-NEXT:  @publish
; CHECK:       asm
; CHECK-NEXT:  store volatile ptr %d
define void @new_object(ptr %shape, ptr %a, ptr %b, ptr %c, ptr %d) {
  %object = call ptr @gort_new(i64 24, ptr %shape)
  store volatile ptr %a, ptr %object
  store volatile ptr %a, ptr %object
  call void @safepoint()
  %second = getelementptr i8, ptr %object, i64 8
  store volatile ptr %b, ptr %second
  store volatile ptr %c, ptr %object
  call void @publish(ptr %object)
  %third = getelementptr i8, ptr %object, i64 16
  store volatile ptr %d, ptr %third
  ret void
}

; The second time round, the word is no longer zero.
; CHECK-LABEL: @new_object_in_a_loop(
; CHECK:       @gort_poll
; CHECK:       asm {{.*}}gort_marking
; CHECK-NEXT:  store volatile
define void @new_object_in_a_loop(ptr %shape, ptr %value) {
  %object = call ptr @gort_new(i64 8, ptr %shape)
  br label %loop
loop:
  store volatile ptr %value, ptr %object
  br label %loop
}

; MASKED-LABEL:   @some_lanes(
; MASKED-COUNT-4: call void @gort_barrier_range
; MASKED:         @llvm.masked.scatter
define void @some_lanes(<4 x ptr> %values, <4 x ptr> %slots, <4 x i1> %mask) {
  call void @llvm.masked.scatter.v4p0.v4p0(<4 x ptr> %values, <4 x ptr> align 8 %slots, <4 x i1> %mask)
  ret void
}
