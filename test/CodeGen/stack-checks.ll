; RUN: go-llc %s -goarch=amd64 | FileCheck %s --check-prefixes=CHECK,AMD64
; RUN: go-llc %s -goarch=arm64 | FileCheck %s --check-prefixes=CHECK,ARM64
; RUN: go-llc %s -goarch=riscv64 | FileCheck %s --check-prefixes=CHECK,RISCV

declare void @use(ptr)
declare void @gort_panic_divide() noreturn cold

; CHECK-LABEL: {{^}}leaf_that_may_panic:
; CHECK-NOT:   gort_morestack
define i64 @leaf_that_may_panic(i64 %x, i64 %y) {
  %zero = icmp eq i64 %y, 0
  br i1 %zero, label %panic, label %divide
panic:
  call void @gort_panic_divide()
  unreachable
divide:
  %quotient = udiv i64 %x, %y
  ret i64 %quotient
}

; The call is in tail position, but the frame must stay.
; CHECK-LABEL: {{^}}small_frame:
; AMD64:       cmpq %fs:gort_thread@TPOFF, %rsp
; AMD64-NEXT:  jbe
; ARM64:       ldr x9, [x28]
; ARM64-NEXT:  cmp sp, x9
; ARM64-NEXT:  b.ls
; RISCV:       ld t3, 0(s11)
; RISCV-NEXT:  bgeu t3, sp
; CHECK:       gort_morestack_small
; CHECK:       {{callq|bl|call}} use
define void @small_frame(ptr %p) {
  call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: {{^}}large_leaf:
; AMD64:       leaq -{{[0-9]+}}(%rsp), %r11
; ARM64:       sub x10, sp, x10
; RISCV:       add t4, t4, sp
; CHECK:       gort_morestack{{$}}
define void @large_leaf(i64 %i) {
  %buffer = alloca [100000 x i8]
  %element = getelementptr i8, ptr %buffer, i64 %i
  store volatile i8 0, ptr %element
  ret void
}

; The descriptions are 0xa000000020 and 0x9000000010.
; CHECK-LABEL: {{^}}stack_arguments:
; AMD64:       movabsq $687194767392, %rax
; ARM64:       mov x10, #16
; ARM64-NEXT:  movk x10, #144, lsl #32
; RISCV:       addi t4, t4, 16
; CHECK-NEXT:  gort_morestack{{$}}
define void @stack_arguments(ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr %ninth) {
  call void @use(ptr %ninth)
  ret void
}

; The description is 0x8000000001.
; CHECK-LABEL: {{^}}not_preempted:
; AMD64:       movabsq $549755813889, %rax
; ARM64:       mov x10, #1
; RISCV:       addi t4, t4, 1
define void @not_preempted(ptr %p) "go-nosplit" {
  call void @use(ptr %p)
  ret void
}
