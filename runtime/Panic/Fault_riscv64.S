#include "runtime/Stack/Assembly.inc"

// Entered from a signal handler, with the return address in a1. The link
// register is saved apart from it, for a leaf function still needs that.
FUNCTION gort_fault
  .cfi_return_column a1
  sd a1, -8(sp)
  sd s0, -16(sp)
  sd ra, -24(sp)
  mv s0, sp
  addi sp, sp, -32
  .cfi_def_cfa s0, 0
  .cfi_offset a1, -8
  .cfi_offset s0, -16
  .cfi_offset ra, -24
  call gort_panic_fault
END gort_fault
