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

// These two enclose the code that calls a function on another stack, at most
// once in a file. gdb follows a backtrace to a lower address only through a
// function named `__morestack`. And since the code is all one line, a step out of
// the callee goes on to the caller. The assembler then writes no unit for the
// line table, so the unit is spelled out.
.macro BEGIN_STACK_SWITCH file, line
  .file 1 "\file"
  .loc 1 \line
  .type __morestack, %function
__morestack:
.endm

.macro END_STACK_SWITCH file
.Lswitch_end:
  .size __morestack, . - __morestack
  .pushsection .debug_line, "", %progbits
.Lswitch_lines:
  .section .debug_abbrev, "", %progbits
.Lswitch_abbreviations:
  .byte 1, 0x11, 0 // DW_TAG_compile_unit, without children
  .byte 0x03, 0x08 // DW_AT_name, DW_FORM_string
  .byte 0x10, 0x17 // DW_AT_stmt_list, DW_FORM_sec_offset
  .byte 0x11, 0x01 // DW_AT_low_pc, DW_FORM_addr
  .byte 0x12, 0x01 // DW_AT_high_pc, DW_FORM_addr
  .byte 0, 0, 0
  .section .debug_info, "", %progbits
  .long .Lswitch_unit_end - .Lswitch_unit
.Lswitch_unit:
  .short 4 // the version
  .long .Lswitch_abbreviations
  .byte 8, 1 // the size of an address, and the abbreviation
  .asciz "\file"
  .long .Lswitch_lines
  .quad __morestack, .Lswitch_end
.Lswitch_unit_end:
  .popsection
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

// THREAD is a field of the thread's state.
#if defined(__x86_64__)
// FIND_THREAD must have set `base`, which is the same for every thread.
#define THREAD(field, base) %fs:GORT_THREAD_##field(base)
.macro FIND_THREAD base
  mov gort_thread@gottpoff(%rip), \base
.endm
#elif defined(__aarch64__)
#define THREAD(field) [x28, GORT_THREAD_##field]
#else
#define THREAD(field) GORT_THREAD_##field(x27)

// Stores or loads consecutive words, from .Loffset on.
.macro MOVE instruction, base, registers:vararg
  .irp register, \registers
    \instruction \register, .Loffset(\base)
    .set .Loffset, .Loffset + 8
  .endr
.endm
#endif
