// The switches between stacks on x86-64. Context.h and Registers.h describe them.

#include "runtime/Stack/Assembly.inc"

.macro PUSH register
  push \register
  .cfi_adjust_cfa_offset 8
  .cfi_rel_offset \register, 0
.endm

.macro POP register
  pop \register
  .cfi_adjust_cfa_offset -8
  .cfi_restore \register
.endm

// Completes a SavedRegisters below the return address.
.macro SAVE
  .irp register, %r15, %r14, %r13, %r12, %rbx, %rbp
    PUSH \register
  .endr
.endm

.macro RESTORE_AND_RETURN
  .irp register, %rbp, %rbx, %r12, %r13, %r14, %r15
    POP \register
  .endr
  ret
.endm

// A pending request for preemption is all ones, and so survives.
.macro SET_LIMIT segment, scratch, thread
  mov GORT_SEGMENT_LIMIT(\segment), \scratch
  or THREAD(PREEMPT, \thread), \scratch
  mov \scratch, THREAD(LIMIT, \thread)
.endm

.macro ENTER context
  mov \context, THREAD(CONTEXT, %rcx)
  mov GORT_CONTEXT_SEGMENT(\context), %rax
  SET_LIMIT %rax, %rax, %rcx
  mov GORT_CONTEXT_SP(\context), %rsp
  RESTORE_AND_RETURN
.endm

FUNCTION gort_switch
  FIND_THREAD %rcx
  SAVE
  mov %rsp, GORT_CONTEXT_SP(%rdi)
  ENTER %rsi
END gort_switch

FUNCTION gort_resume
  FIND_THREAD %rcx
  SAVE
  mov %rsp, THREAD(SYSTEM_SP, %rcx)
  ENTER %rdi
END gort_resume

FUNCTION gort_suspend
  FIND_THREAD %rcx
  SAVE
  mov %rsp, GORT_CONTEXT_SP(%rdi)
  mov THREAD(SYSTEM_SP, %rcx), %rsp
  movq $0, THREAD(SYSTEM_SP, %rcx)
  movq $0, THREAD(CONTEXT, %rcx)
  RESTORE_AND_RETURN
END gort_suspend

FUNCTION gort_on_system_stack
  FIND_THREAD %rcx
  cmpq $0, THREAD(SYSTEM_SP, %rcx)
  jne 1f
  jmp *%rsi
1:
  SAVE
  mov THREAD(CONTEXT, %rcx), %rax
  mov %rsp, GORT_CONTEXT_SP(%rax)
  mov %rsp, %rbx
  .cfi_def_cfa_register %rbx
  mov THREAD(SYSTEM_SP, %rcx), %r12
  lea -8(%r12), %rsp
  movq $0, THREAD(SYSTEM_SP, %rcx)
  call *%rsi
  FIND_THREAD %rcx
  mov %r12, THREAD(SYSTEM_SP, %rcx)
  mov %rbx, %rsp
  .cfi_def_cfa_register %rsp
  RESTORE_AND_RETURN
END gort_on_system_stack

FUNCTION gort_jump
  .cfi_undefined %rip
  mov 0(%rdi), %rbp
  mov 8(%rdi), %rbx
  mov 16(%rdi), %r12
  mov 24(%rdi), %r13
  mov 32(%rdi), %r14
  mov 40(%rdi), %r15
  mov %rsi, %rsp
  jmp *48(%rdi)
END gort_jump

FUNCTION gort_goroutine_start
  .cfi_undefined %rip
  call *%rbx
  call gort_goroutine_exit
END gort_goroutine_start
DESCRIBE gort_goroutine_start, runtime.goexit, __FILE_NAME__, __LINE__

FUNCTION runtime.entersyscall
  FIND_THREAD %rcx
  mov THREAD(CONTEXT, %rcx), %rax
  mov (%rsp), %rcx
  mov %rbp, GORT_CONTEXT_CAPTURE + 8(%rax)
  mov %rcx, GORT_CONTEXT_CAPTURE + 16(%rax)
  mov %rbx, GORT_CONTEXT_CAPTURE + 24(%rax)
  mov %r12, GORT_CONTEXT_CAPTURE + 32(%rax)
  mov %r13, GORT_CONTEXT_CAPTURE + 40(%rax)
  mov %r14, GORT_CONTEXT_CAPTURE + 48(%rax)
  mov %r15, GORT_CONTEXT_CAPTURE + 56(%rax)
  mov %rsp, GORT_CONTEXT_CAPTURE(%rax)
  jmp gort_enter_syscall
END runtime.entersyscall

.macro MOVE_ARGUMENTS move
  .set .Loffset, 0
  .irp register, %rdi, %rsi, %rdx, %rcx, %r8, %r9, %r10, %r11, %rax, %xmm0, %xmm1, %xmm2, %xmm3, %xmm4, %xmm5, %xmm6, %xmm7
    \move \register, .Loffset
    .set .Loffset, .Loffset + 8
  .endr
.endm
.macro SPILL register, offset
  movq \register, \offset(%rsp)
.endm
.macro RELOAD register, offset
  movq \offset(%rsp), \register
.endm

// A failed stack check jumps here in place of its function, with the address
// after the check in r11 and the description (see Layout.h) in rax.
FUNCTION gort_morestack_small
  movabs $GORT_SMALL_FRAME << 32, %rax
  .globl gort_morestack
  .hidden gort_morestack
gort_morestack:
BEGIN_STACK_SWITCH __FILE_NAME__, __LINE__
  PUSH %rbp
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  push %rbx
  push %r12
  push %r13
  .cfi_offset %rbx, -24
  .cfi_offset %r12, -32
  .cfi_offset %r13, -40
  FIND_THREAD %rbx
  cmpq $-1, THREAD(LIMIT, %rbx)
  je .Lslow
  mov THREAD(CONTEXT, %rbx), %r12
  mov GORT_CONTEXT_SEGMENT(%r12), %r12
  mov GORT_SEGMENT_NEXT(%r12), %r12
  test %r12, %r12
  jz .Lslow
  mov %rax, %r13
  shr $32, %r13
  add GORT_SEGMENT_LIMIT(%r12), %r13
  cmp %r13, %r12
  jb .Lslow

.Lenter: // the segment in r12
  mov %rsp, GORT_SEGMENT_PREVIOUS_SP(%r12)
  mov THREAD(CONTEXT, %rbx), %r13
  mov %r12, GORT_CONTEXT_SEGMENT(%r13)
  SET_LIMIT %r12, %r13, %rbx
  mov %r12, %rsp
  and $~GORT_NO_PREEMPTION, %eax
  jz 2f
1:
  push 8(%rbp, %rax)
  sub $8, %eax
  jnz 1b
2:
  call *%r11
  mov GORT_SEGMENT_PREVIOUS(%r12), %r12
  lea -24(%rbp), %rsp
  mov THREAD(CONTEXT, %rbx), %r13
  mov %r12, GORT_CONTEXT_SEGMENT(%r13)
  SET_LIMIT %r12, %r13, %rbx
  pop %r13
  pop %r12
  pop %rbx
  .cfi_remember_state
  pop %rbp
  .cfi_def_cfa %rsp, 8
  ret
  .cfi_restore_state

.Lslow:
  sub $136, %rsp
  MOVE_ARGUMENTS SPILL
  lea 8(%rbp), %rdi
  mov %rax, %rsi
  call gort_grow_stack
  test %al, %al
  MOVE_ARGUMENTS RELOAD
  lea 136(%rsp), %rsp
  mov THREAD(CONTEXT, %rbx), %r12
  mov GORT_CONTEXT_SEGMENT(%r12), %r12
  mov GORT_SEGMENT_NEXT(%r12), %r12
  jnz .Lenter
  pop %r13
  pop %r12
  pop %rbx
  pop %rbp
  .cfi_def_cfa %rsp, 8
  jmp *%r11
END_STACK_SWITCH __FILE_NAME__
END gort_morestack_small
