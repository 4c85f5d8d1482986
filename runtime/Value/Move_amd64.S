#include "runtime/Stack/Assembly.inc"

// Compilers of WebAssembly take this function's address, and the code that they
// generate calls it with its arguments in gc's registers. Such code lies outside
// the program's text.
FUNCTION runtime.memmove
  lea __ehdr_start(%rip), %r11
  cmp %r11, (%rsp)
  jb 1f
  lea _etext(%rip), %r11
  cmp %r11, (%rsp)
  jb 2f
1:
  mov %rax, %rdi
  mov %rbx, %rsi
  mov %rcx, %rdx
2:
  jmp memmove@PLT
END runtime.memmove

.hidden __ehdr_start, _etext
