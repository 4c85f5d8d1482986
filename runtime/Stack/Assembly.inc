// Macros for the runtime's assembly files.

#include "runtime/Stack/Layout.h"

.section .note.GNU-stack, "", %progbits

.macro FUNCTION name
  .section .text.\name, "ax", %progbits
  .globl \name
  .hidden \name
  .type \name, %function
  .p2align 4
\name:
  .cfi_startproc
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

// After END, makes tracebacks show a function as the Go function `go_name`. The
// record is that of runtime/Trace/Table.h.
.macro DESCRIBE name, go_name, file, line
.Lend\@:
  .section .rodata.go_names, "aMS", %progbits, 1
.Lname\@:
  .asciz "\go_name"
.Lfile\@:
  .asciz "\file"
  .section go_functions, "ao", %progbits, \name
  .p2align 2
  .long \name - ., .Lend\@ - \name, 0
  .short 0, 1
  .long .Lname\@ - .
  .long .Lfile\@ - .
  .long \line
.endm

#ifdef __x86_64__
// THREAD is a field of the thread's state, once FIND_THREAD has set `base`,
// which is the same for every thread.
#define THREAD(field, base) %fs:GORT_THREAD_##field(base)
.macro FIND_THREAD base
  mov gort_thread@gottpoff(%rip), \base
.endm
#endif
