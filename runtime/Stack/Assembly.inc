// Macros for the runtime's assembly files.

#include "runtime/Stack/Layout.h"

.section .note.GNU-stack, "", %progbits

.macro FUNCTION name
  .section .text.\name, "ax", %progbits
  .globl \name
  .type \name, %function
  .p2align 4
\name:
  .cfi_startproc
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm
