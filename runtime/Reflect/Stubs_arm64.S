// The stubs behind reflect's Call, MakeFunc and method values. They move
// registers to and from the slots that runtime/go/reflect/plan.go describes.

#include "runtime/Stack/Assembly.inc"

#define FLOATS 64
#define RECORD 128
#define STACK 144

// `pair` is ldp or stp.
.macro results pair, slots
  \pair x0, x1, [\slots]
  \pair x2, x3, [\slots, 16]
  \pair x4, x5, [\slots, 32]
  \pair x6, x7, [\slots, 48]
  \pair d0, d1, [\slots, FLOATS]
.endm

.macro arguments pair, slots
  results \pair, \slots
  \pair d2, d3, [\slots, FLOATS + 16]
  \pair d4, d5, [\slots, FLOATS + 32]
  \pair d6, d7, [\slots, FLOATS + 48]
.endm

.macro begin name
  FUNCTION \name
  stp x29, x30, [sp, -16]!
  mov x29, sp
  .cfi_def_cfa x29, 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
.endm

.macro finish name
  mov sp, x29
  ldp x29, x30, [sp], 16
  .cfi_def_cfa sp, 0
  ret
  END \name
.endm

// (func value, slots, number of stack slots)
  begin gort_call_with_slots
  add x9, x2, 3
  and x9, x9, -2
  sub sp, sp, x9, lsl 3
  stur x1, [x29, -8]
  add x9, x1, STACK
  cbz x2, 2f
1:
  sub x2, x2, 1
  ldr x10, [x9, x2, lsl 3]
  str x10, [sp, x2, lsl 3]
  cbnz x2, 1b
2:
  mov x15, x0
  mov x9, x1
  arguments ldp, x9
  ldr x9, [x15]
  blr x9
  ldur x9, [x29, -8]
  results stp, x9
  finish gort_call_with_slots

// Defines a function of any type that calls bridge(closure, slots).
.macro incoming name, bridge
  begin \name
  sub sp, sp, RECORD
  arguments stp, sp
  mov x0, x15
  mov x1, sp
  bl \bridge
  results ldp, sp
  finish \name
.endm

  incoming reflect.makeFuncStub, reflect.bridgeMakeFunc
  incoming reflect.methodValueCall, reflect.bridgeMethodValue
