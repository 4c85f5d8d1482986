// The write barrier of compiled code on x86-64. Barrier.h describes it.

#include "runtime/Stack/Assembly.inc"

// The vector registers of every width, with their masks.
#define XSAVE_COMPONENTS 0xe6
#define XSAVE_HEADER 512

// The address is in r11 and the mask on the stack. Only r11 and the flags change.
FUNCTION gort_barrier
  .cfi_undefined %rip
  cmp gort_heap_limit(%rip), %r11
  jb 0f
  cmp image(%rip), %r11
  jb 4f
  cmp image + 8(%rip), %r11
  jae 4f
0:
  push %rax
  push %rcx
  push %rdx
  push %rsi
  mov 40(%rsp), %esi
  FIND_THREAD %rax
  mov THREAD(ALLOCATOR, %rax), %rax
  mov GORT_CACHE_LOG(%rax), %rcx
  add $7, %r11
  and $-8, %r11
1:
  shr $1, %esi
  jnc 2f
  mov (%r11), %rdx
  mov %rdx, GORT_CACHE_LOG + 8(%rax, %rcx, 8)
  cmp $1, %rdx
  sbb $-1, %rcx // nil does not count
2:
  add $8, %r11
  test %esi, %esi
  jnz 1b
  mov %rcx, GORT_CACHE_LOG(%rax)
  cmp $GORT_LOG_CAPACITY, %rcx
  jae log_is_full
3:
  pop %rsi
  pop %rdx
  pop %rcx
  pop %rax
4:
  ret $8

// Moves to the system stack, unless it is there.
log_is_full:
  mov %rsp, %rax
  FIND_THREAD %rcx
  cmpq $0, THREAD(SYSTEM_SP, %rcx)
  cmovne THREAD(SYSTEM_SP, %rcx), %rsp
  .irp register, %rax, %rdi, %r8, %r9, %r10, %rbx
    push \register
  .endr
  mov %rsp, %rbx
  sub $4096, %rsp
  and $-64, %rsp
  cmpb $0, gort_has_xsave(%rip)
  jne 5f
  fxsave (%rsp)
  call rt_heap_empty_log
  fxrstor (%rsp)
  jmp 6f
5:
  xor %edx, %edx
  .irp offset, 0, 8, 16, 24, 32, 40, 48, 56
    mov %rdx, XSAVE_HEADER + \offset(%rsp)
  .endr
  mov $XSAVE_COMPONENTS, %eax
  xsave (%rsp)
  call rt_heap_empty_log
  xor %edx, %edx
  mov $XSAVE_COMPONENTS, %eax
  xrstor (%rsp)
6:
  mov %rbx, %rsp
  .irp register, %rbx, %r10, %r9, %r8, %rdi, %rsp
    pop \register
  .endr
  jmp 3b
END gort_barrier

// For C++: has `gort_barrier` empty a log that is full.
FUNCTION gort_empty_full_log
  xor %r11d, %r11d
  push $0
  call gort_barrier
  ret
END gort_empty_full_log

.hidden __ehdr_start, _end
.section .data.rel.ro, "aw", %progbits
.p2align 3
image:
  .quad __ehdr_start, _end
