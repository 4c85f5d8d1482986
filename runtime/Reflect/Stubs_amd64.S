// The stubs behind reflect's Call, MakeFunc and method values. They move
// registers to and from the slots that runtime/go/reflect/plan.go describes.

#include "runtime/Stack/Assembly.inc"

#define FLOATS 64
#define RECORD 128
#define STACK 144

// (func value, slots, number of stack slots)
FUNCTION gort_call_with_slots
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  push %rsi
  mov %rdi, %r10
  mov %rsi, %r11
  test $1, %dl
  jnz 1f
  push $0
  jmp 2f
1:
  push STACK - 8(%r11, %rdx, 8)
  dec %rdx
2:
  test %rdx, %rdx
  jnz 1b
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movq FLOATS + 8 * \n(%r11), %xmm\n
  .endr
  mov 0(%r11), %rdi
  mov 8(%r11), %rsi
  mov 16(%r11), %rdx
  mov 24(%r11), %rcx
  mov 32(%r11), %r8
  mov 40(%r11), %r9
  call *(%r10)
  mov -8(%rbp), %r11
  mov %rax, 0(%r11)
  mov %rdx, 8(%r11)
  mov %rcx, 16(%r11)
  movq %xmm0, FLOATS(%r11)
  movq %xmm1, FLOATS + 8(%r11)
  leave
  .cfi_def_cfa %rsp, 8
  ret
END gort_call_with_slots

// Defines a function of any type that calls bridge(closure, slots).
.macro incoming name, bridge
  FUNCTION \name
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  sub $RECORD, %rsp
  mov %rdi, 0(%rsp)
  mov %rsi, 8(%rsp)
  mov %rdx, 16(%rsp)
  mov %rcx, 24(%rsp)
  mov %r8, 32(%rsp)
  mov %r9, 40(%rsp)
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movq %xmm\n, FLOATS + 8 * \n(%rsp)
  .endr
  mov %r10, %rdi
  mov %rsp, %rsi
  call \bridge
  mov 0(%rsp), %rax
  mov 8(%rsp), %rdx
  mov 16(%rsp), %rcx
  movq FLOATS(%rsp), %xmm0
  movq FLOATS + 8(%rsp), %xmm1
  leave
  .cfi_def_cfa %rsp, 8
  ret
  END \name
.endm

  incoming reflect.makeFuncStub, reflect.bridgeMakeFunc
  incoming reflect.methodValueCall, reflect.bridgeMethodValue
