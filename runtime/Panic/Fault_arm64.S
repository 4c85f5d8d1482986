#include "runtime/Stack/Assembly.inc"

// Entered from a signal handler, with the return address in x1. The link
// register is saved apart from it, for a leaf function still needs that.
FUNCTION gort_fault
  .cfi_return_column x1
  stp x29, x1, [sp, -32]!
  str x30, [sp, 16]
  mov x29, sp
  .cfi_def_cfa x29, 32
  .cfi_offset x29, -32
  .cfi_offset x1, -24
  .cfi_offset x30, -16
  bl gort_panic_fault
END gort_fault
