// The write barrier of compiled code on ARM64. Barrier.h describes it.

#include "runtime/Stack/Assembly.inc"

.macro MOVE_PAIR instruction, size, first, second
  \instruction \first, \second, [sp, .Loffset]
  .set .Loffset, .Loffset + 2 * \size
.endm

.macro MOVE_PAIRS instruction, size, first, second, others:vararg
  MOVE_PAIR \instruction, \size, \first, \second
  .ifnb \others
    MOVE_PAIRS \instruction, \size, \others
  .endif
.endm

// Stores or loads 640 bytes of registers that a call may change, and x14.
.macro MOVE_VOLATILE instruction
  .set .Loffset, 0
  MOVE_PAIRS \instruction, 8, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x16, x17, x18, x29, x30
  MOVE_PAIRS \instruction, 16, q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15
  MOVE_PAIRS \instruction, 16, q16, q17, q18, q19, q20, q21, q22, q23, q24, q25, q26, q27, q28, q29, q30, q31
.endm

// The address is in x15, the mask in x14 and the return address in x13. Only
// those and the flags change.
FUNCTION gort_barrier
  .cfi_undefined x30
  stp x0, x1, [sp, -32]!
  stp x2, x3, [sp, 16]
  adrp x0, gort_heap_limit
  ldr x0, [x0, :lo12:gort_heap_limit]
  cmp x15, x0
  b.lo 0f
  .hidden __ehdr_start, _end
  adrp x0, __ehdr_start
  adrp x1, _end
  add x1, x1, :lo12:_end
  cmp x15, x0
  ccmp x15, x1, 2, hs
  b.hs 3f
0:
  ldr x0, THREAD(ALLOCATOR)
  ldr x1, [x0, GORT_CACHE_LOG]
  add x15, x15, 7
  and x15, x15, -8
1:
  tbz x14, 0, 2f
  ldr x2, [x15]
  add x3, x0, x1, lsl 3
  str x2, [x3, GORT_CACHE_LOG + 8]
  cmp x2, 0
  cinc x1, x1, ne // nil does not count
2:
  add x15, x15, 8
  lsr x14, x14, 1
  cbnz x14, 1b
  str x1, [x0, GORT_CACHE_LOG]
  cmp x1, GORT_LOG_CAPACITY
  b.hs log_is_full
3:
  ldp x2, x3, [sp, 16]
  ldp x0, x1, [sp], 32
  br x13

// Moves to the system stack, unless it is there.
log_is_full:
  mov x14, sp
  ldr x0, THREAD(SYSTEM_SP)
  cmp x0, 0
  csel x0, x0, x14, ne
  sub sp, x0, 640
  MOVE_VOLATILE stp
  bl rt_heap_empty_log
  MOVE_VOLATILE ldp
  mov sp, x14
  b 3b
END gort_barrier

// For C++: has `gort_barrier` empty a log that is full.
FUNCTION gort_empty_full_log
  mov x15, 0
  mov x14, 0
  mov x13, x30
  b gort_barrier
END gort_empty_full_log
