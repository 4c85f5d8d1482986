// The write barrier of compiled code on RISC-V. Barrier.h describes it.

#include "runtime/Stack/Assembly.inc"

.macro MOVE_SCRATCH integer
  .set .Loffset, 0
  MOVE \integer, sp, a0, a1, a2, a3
.endm

// Stores or loads 248 bytes of registers that a call may change.
.macro MOVE_VOLATILE integer, float
  .set .Loffset, 0
  MOVE \integer, sp, ra, t0, t1, t2, t3, t4, t5, a4, a5, a6, a7
  MOVE \float, sp, fa0, fa1, fa2, fa3, fa4, fa5, fa6, fa7
  MOVE \float, sp, ft0, ft1, ft2, ft3, ft4, ft5, ft6, ft7, ft8, ft9, ft10, ft11
.endm

// The address is in t6, the mask in t5 and the return address in t0. Only those
// change.
FUNCTION gort_barrier
  .cfi_undefined ra
  addi sp, sp, -32
  MOVE_SCRATCH sd
  ld a0, gort_heap_limit
  bltu t6, a0, 0f
  .hidden __ehdr_start, _end
  lla a0, __ehdr_start
  bltu t6, a0, 3f
  lla a0, _end
  bgeu t6, a0, 3f
0:
  ld a0, THREAD(ALLOCATOR)
  li a1, GORT_CACHE_LOG
  add a0, a0, a1
  ld a1, (a0)
  addi t6, t6, 7
  andi t6, t6, -8
1:
  andi a2, t5, 1
  beqz a2, 2f
  ld a2, (t6)
  slli a3, a1, 3
  add a3, a3, a0
  sd a2, 8(a3)
  snez a2, a2 // nil does not count
  add a1, a1, a2
2:
  addi t6, t6, 8
  srli t5, t5, 1
  bnez t5, 1b
  sd a1, (a0)
  li a2, GORT_LOG_CAPACITY
  bgeu a1, a2, log_is_full
3:
  MOVE_SCRATCH ld
  addi sp, sp, 32
  jr t0

// Moves to the system stack, unless it is there.
log_is_full:
  mv t5, sp
  ld a0, THREAD(SYSTEM_SP)
  bnez a0, 4f
  mv a0, sp
4:
  addi sp, a0, -256
  MOVE_VOLATILE sd, fsd
  call rt_heap_empty_log
  MOVE_VOLATILE ld, fld
  mv sp, t5
  j 3b
END gort_barrier

// For C++: has `gort_barrier` empty a log that is full.
FUNCTION gort_empty_full_log
  li t6, 0
  li t5, 0
  mv t0, ra
  tail gort_barrier
END gort_empty_full_log
