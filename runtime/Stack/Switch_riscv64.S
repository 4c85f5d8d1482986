// The switches between stacks on RISC-V. Context.h and Registers.h describe them.

#include "runtime/Stack/Assembly.inc"

// Stores or loads a SavedRegisters.
.macro MOVE_SAVED integer, float, base, offset
  .set .Loffset, \offset
  MOVE \integer, \base, s0, ra, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10
  MOVE \float, \base, fs0, fs1, fs2, fs3, fs4, fs5, fs6, fs7, fs8, fs9, fs10, fs11
.endm

.macro SAVE
  addi sp, sp, -192
  .cfi_def_cfa_offset 192
  MOVE_SAVED sd, fsd, sp, 0
  .cfi_rel_offset s0, 0
  .cfi_rel_offset ra, 8
.endm

.macro RESTORE_AND_RETURN
  MOVE_SAVED ld, fld, sp, 0
  addi sp, sp, 192
  .cfi_def_cfa sp, 0
  .cfi_restore s0
  .cfi_restore ra
  ret
.endm

// A pending request for preemption is all ones, and so survives.
.macro SET_LIMIT segment
  ld t0, GORT_SEGMENT_LIMIT(\segment)
  ld t1, THREAD(PREEMPT)
  or t0, t0, t1
  sd t0, THREAD(LIMIT)
.endm

.macro ENTER context
  sd \context, THREAD(CONTEXT)
  ld t0, GORT_CONTEXT_SEGMENT(\context)
  SET_LIMIT t0
  ld sp, GORT_CONTEXT_SP(\context)
  RESTORE_AND_RETURN
.endm

FUNCTION gort_switch
  SAVE
  sd sp, GORT_CONTEXT_SP(a0)
  ENTER a1
END gort_switch

FUNCTION gort_resume
  SAVE
  sd sp, THREAD(SYSTEM_SP)
  ENTER a0
END gort_resume

FUNCTION gort_suspend
  SAVE
  sd sp, GORT_CONTEXT_SP(a0)
  ld sp, THREAD(SYSTEM_SP)
  sd zero, THREAD(SYSTEM_SP)
  sd zero, THREAD(CONTEXT)
  RESTORE_AND_RETURN
END gort_suspend

FUNCTION gort_on_system_stack
  ld t0, THREAD(SYSTEM_SP)
  bnez t0, 1f
  jr a1
1:
  SAVE
  ld t1, THREAD(CONTEXT)
  sd sp, GORT_CONTEXT_SP(t1)
  mv s1, sp
  .cfi_def_cfa_register s1
  mv sp, t0
  sd zero, THREAD(SYSTEM_SP)
  jalr a1
  sd sp, THREAD(SYSTEM_SP)
  mv sp, s1
  .cfi_def_cfa_register sp
  RESTORE_AND_RETURN
END gort_on_system_stack

FUNCTION gort_jump
  .cfi_undefined ra
  MOVE_SAVED ld, fld, a0, 0
  mv sp, a1
  ret
END gort_jump

FUNCTION gort_goroutine_start
  .cfi_undefined ra
  jalr s1
  call gort_goroutine_exit
END gort_goroutine_start
DESCRIBE gort_goroutine_start, runtime.goexit, __FILE_NAME__, __LINE__

FUNCTION runtime.entersyscall
  ld t0, THREAD(CONTEXT)
  MOVE_SAVED sd, fsd, t0, (GORT_CONTEXT_CAPTURE + 8)
  sd sp, GORT_CONTEXT_CAPTURE(t0)
  tail gort_enter_syscall
END runtime.entersyscall

.macro MOVE_ARGUMENTS integer, float
  .set .Loffset, 0
  MOVE \integer, sp, a0, a1, a2, a3, a4, a5, a6, a7, t2, t3, t4
  MOVE \float, sp, fa0, fa1, fa2, fa3, fa4, fa5, fa6, fa7
.endm

.macro FIND_NEXT_SEGMENT
  ld t5, THREAD(CONTEXT)
  ld t6, GORT_CONTEXT_SEGMENT(t5)
  ld t6, GORT_SEGMENT_NEXT(t6)
.endm

.macro POP_FRAME
  mv sp, s0
  .cfi_def_cfa sp, 0
  ld ra, -8(sp)
  ld s0, -16(sp)
  .cfi_restore ra
  .cfi_restore s0
.endm

// A failed stack check jumps here in place of its function, with the address
// after the check in t3 and the description (see Layout.h) in t4.
FUNCTION gort_morestack_small
  li t4, GORT_SMALL_FRAME << 32
  .globl gort_morestack
  .hidden gort_morestack
gort_morestack:
BEGIN_STACK_SWITCH __FILE_NAME__, __LINE__
  sd ra, -8(sp)
  sd s0, -16(sp)
  mv s0, sp
  .cfi_def_cfa s0, 0
  .cfi_offset ra, -8
  .cfi_offset s0, -16
  addi sp, sp, -16
  ld t0, THREAD(LIMIT)
  bltz t0, .Lslow
  FIND_NEXT_SEGMENT
  beqz t6, .Lslow
  ld t0, GORT_SEGMENT_LIMIT(t6)
  srli t1, t4, 32
  add t0, t0, t1
  bltu t6, t0, .Lslow

.Lenter: // the segment in t6, of the context in t5
  sd sp, GORT_SEGMENT_PREVIOUS_SP(t6)
  sd t6, GORT_CONTEXT_SEGMENT(t5)
  SET_LIMIT t6
  mv sp, t6
  andi t4, t4, ~GORT_NO_PREEMPTION
  addw t4, t4, zero
  beqz t4, 2f
  add t4, s0, t4
1:
  addi t4, t4, -8
  ld t0, (t4)
  addi sp, sp, -8
  sd t0, (sp)
  bne t4, s0, 1b
2:
  jalr t3
  ld t5, THREAD(CONTEXT)
  ld t6, GORT_CONTEXT_SEGMENT(t5)
  ld t6, GORT_SEGMENT_PREVIOUS(t6)
  sd t6, GORT_CONTEXT_SEGMENT(t5)
  SET_LIMIT t6
  .cfi_remember_state
  POP_FRAME
  ret
  .cfi_restore_state

.Lslow:
  addi sp, sp, -160
  MOVE_ARGUMENTS sd, fsd
  mv a0, s0
  mv a1, t4
  call gort_grow_stack
  mv t0, a0
  MOVE_ARGUMENTS ld, fld
  addi sp, sp, 160
  FIND_NEXT_SEGMENT
  bnez t0, .Lenter
  POP_FRAME
  jr t3
END_STACK_SWITCH __FILE_NAME__
END gort_morestack_small
