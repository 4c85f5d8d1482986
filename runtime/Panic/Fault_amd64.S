#include "runtime/Stack/Assembly.inc"

// Entered from a signal handler, with the return address in rsi and the stack
// aligned in any way.
FUNCTION gort_fault
  push %rsi
  push %rbp
  mov %rsp, %rbp
  .cfi_def_cfa %rbp, 16
  .cfi_offset %rbp, -16
  and $-16, %rsp
  call gort_panic_fault
END gort_fault
