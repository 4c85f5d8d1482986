// The switches between stacks on ARM64. Context.h and Registers.h describe them.

#include "runtime/Stack/Assembly.inc"

// Stores or loads SavedRegisters::others.
.macro MOVE_OTHERS pair, single, base, offset
  \pair x19, x20, [\base, \offset]
  \pair x21, x22, [\base, \offset + 16]
  \pair x23, x24, [\base, \offset + 32]
  \pair x25, x26, [\base, \offset + 48]
  \single x27, [\base, \offset + 64]
  \pair d8, d9, [\base, \offset + 72]
  \pair d10, d11, [\base, \offset + 88]
  \pair d12, d13, [\base, \offset + 104]
  \pair d14, d15, [\base, \offset + 120]
.endm

.macro SAVE
  stp x29, x30, [sp, -160]!
  .cfi_def_cfa_offset 160
  .cfi_rel_offset x29, 0
  .cfi_rel_offset x30, 8
  MOVE_OTHERS stp, str, sp, 16
  mov x9, sp
.endm

.macro RESTORE_AND_RETURN from
  mov sp, \from
  MOVE_OTHERS ldp, ldr, sp, 16
  ldp x29, x30, [sp], 160
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
  ret
.endm

// A pending request for preemption is all ones, and so survives.
.macro SET_LIMIT segment
  ldr x13, [\segment, GORT_SEGMENT_LIMIT]
  ldr x14, THREAD(PREEMPT)
  orr x13, x13, x14
  str x13, THREAD(LIMIT)
.endm

.macro ENTER context
  str \context, THREAD(CONTEXT)
  ldp x9, x10, [\context, GORT_CONTEXT_SP]
  SET_LIMIT x10
  RESTORE_AND_RETURN x9
.endm

FUNCTION gort_switch
  SAVE
  str x9, [x0, GORT_CONTEXT_SP]
  ENTER x1
END gort_switch

FUNCTION gort_resume
  SAVE
  str x9, THREAD(SYSTEM_SP)
  ENTER x0
END gort_resume

FUNCTION gort_suspend
  SAVE
  str x9, [x0, GORT_CONTEXT_SP]
  ldr x9, THREAD(SYSTEM_SP)
  str xzr, THREAD(SYSTEM_SP)
  str xzr, THREAD(CONTEXT)
  RESTORE_AND_RETURN x9
END gort_suspend

FUNCTION gort_on_system_stack
  ldr x10, THREAD(SYSTEM_SP)
  cbnz x10, 1f
  br x1
1:
  SAVE
  ldr x11, THREAD(CONTEXT)
  str x9, [x11, GORT_CONTEXT_SP]
  mov x19, x9
  .cfi_def_cfa_register x19
  mov sp, x10
  str xzr, THREAD(SYSTEM_SP)
  blr x1
  mov x10, sp
  str x10, THREAD(SYSTEM_SP)
  RESTORE_AND_RETURN x19
END gort_on_system_stack

FUNCTION gort_jump
  .cfi_undefined x30
  ldp x29, x30, [x0]
  MOVE_OTHERS ldp, ldr, x0, 16
  mov sp, x1
  br x30
END gort_jump

FUNCTION gort_goroutine_start
  .cfi_undefined x30
  blr x19
  bl gort_goroutine_exit
END gort_goroutine_start
DESCRIBE gort_goroutine_start, runtime.goexit, __FILE_NAME__, __LINE__

FUNCTION runtime.entersyscall
  ldr x9, THREAD(CONTEXT)
  stp x29, x30, [x9, GORT_CONTEXT_CAPTURE + 8]
  MOVE_OTHERS stp, str, x9, (GORT_CONTEXT_CAPTURE + 24)
  mov x10, sp
  str x10, [x9, GORT_CONTEXT_CAPTURE]
  b gort_enter_syscall
END runtime.entersyscall

.macro MOVE_ARGUMENTS pair
  \pair x0, x1, [sp]
  \pair x2, x3, [sp, 16]
  \pair x4, x5, [sp, 32]
  \pair x6, x7, [sp, 48]
  \pair x8, x15, [sp, 64]
  \pair x9, x10, [sp, 80]
  \pair d0, d1, [sp, 96]
  \pair d2, d3, [sp, 112]
  \pair d4, d5, [sp, 128]
  \pair d6, d7, [sp, 144]
.endm

.macro FIND_NEXT_SEGMENT
  ldr x11, THREAD(CONTEXT)
  ldr x12, [x11, GORT_CONTEXT_SEGMENT]
  ldr x12, [x12, GORT_SEGMENT_NEXT]
.endm

// A failed stack check jumps here in place of its function, with the address
// after the check in x9 and the description (see Layout.h) in x10.
FUNCTION gort_morestack_small
  mov x10, GORT_SMALL_FRAME << 32
  .globl gort_morestack
  .hidden gort_morestack
gort_morestack:
BEGIN_STACK_SWITCH __FILE_NAME__, __LINE__
  stp x29, x30, [sp, -16]!
  mov x29, sp
  .cfi_def_cfa x29, 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  ldr x13, THREAD(LIMIT)
  tbnz x13, 63, .Lslow
  FIND_NEXT_SEGMENT
  cbz x12, .Lslow
  ldr x13, [x12, GORT_SEGMENT_LIMIT]
  add x13, x13, x10, lsr 32
  cmp x12, x13
  b.lo .Lslow

.Lenter: // the segment in x12, of the context in x11
  str x29, [x12, GORT_SEGMENT_PREVIOUS_SP]
  str x12, [x11, GORT_CONTEXT_SEGMENT]
  SET_LIMIT x12
  mov sp, x12
  ands w10, w10, ~GORT_NO_PREEMPTION
  b.eq 2f
1:
  ldr q16, [x29, x10]
  str q16, [sp, -16]!
  subs w10, w10, 16
  b.ne 1b
2:
  blr x9
  mov sp, x29
  ldr x11, THREAD(CONTEXT)
  ldr x12, [x11, GORT_CONTEXT_SEGMENT]
  ldr x12, [x12, GORT_SEGMENT_PREVIOUS]
  str x12, [x11, GORT_CONTEXT_SEGMENT]
  SET_LIMIT x12
  .cfi_remember_state
  ldp x29, x30, [sp], 16
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
  ret
  .cfi_restore_state

.Lslow:
  sub sp, sp, 160
  MOVE_ARGUMENTS stp
  add x0, x29, 16
  mov x1, x10
  bl gort_grow_stack
  tst w0, 1
  MOVE_ARGUMENTS ldp
  mov sp, x29
  FIND_NEXT_SEGMENT
  b.ne .Lenter
  ldp x29, x30, [sp], 16
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
  br x9
END_STACK_SWITCH __FILE_NAME__
END gort_morestack_small
