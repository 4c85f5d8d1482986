// The stubs behind reflect's Call, MakeFunc and method values. They move
// registers to and from the slots that runtime/go/reflect/plan.go describes.

#include "runtime/Stack/Assembly.inc"

#define FLOATS 64
#define RECORD 128
#define STACK 144

// `move` is ld or sd.
.macro registers move, slots, numbers:vararg
  .irp n, \numbers
  \move a\n, 8 * \n(\slots)
  f\move fa\n, FLOATS + 8 * \n(\slots)
  .endr
.endm

.macro begin name
  FUNCTION \name
  addi sp, sp, -16
  sd ra, 8(sp)
  sd s0, 0(sp)
  addi s0, sp, 16
  .cfi_def_cfa s0, 0
  .cfi_offset ra, -8
  .cfi_offset s0, -16
.endm

.macro finish name
  addi sp, s0, -16
  ld ra, 8(sp)
  ld s0, 0(sp)
  addi sp, sp, 16
  .cfi_def_cfa sp, 0
  ret
  END \name
.endm

// (func value, slots, number of stack slots)
  begin gort_call_with_slots
  addi t0, a2, 3
  andi t0, t0, -2
  slli t0, t0, 3
  sub sp, sp, t0
  sd a1, -24(s0)
  mv t0, a1
  mv t1, sp
  beqz a2, 2f
1:
  ld t3, STACK(t0)
  sd t3, 0(t1)
  addi t0, t0, 8
  addi t1, t1, 8
  addi a2, a2, -1
  bnez a2, 1b
2:
  mv t2, a0
  mv t1, a1
  registers ld, t1, 0, 1, 2, 3, 4, 5, 6, 7
  ld t1, 0(t2)
  jalr t1
  ld t1, -24(s0)
  registers sd, t1, 0, 1
  finish gort_call_with_slots

// Defines a function of any type that calls bridge(closure, slots).
.macro incoming name, bridge
  begin \name
  addi sp, sp, -RECORD
  registers sd, sp, 0, 1, 2, 3, 4, 5, 6, 7
  mv a0, t2
  mv a1, sp
  call \bridge
  registers ld, sp, 0, 1
  finish \name
.endm

  incoming reflect.makeFuncStub, reflect.bridgeMakeFunc
  incoming reflect.methodValueCall, reflect.bridgeMethodValue
