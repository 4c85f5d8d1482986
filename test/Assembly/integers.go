// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,X86
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,ARM
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,RV

package p

// Dividing the least value by -1 must not trap.
//
// CHECK-LABEL: p.Divide:
// X86-DAG: cmpq $-1
// X86-DAG: idivq
// ARM: sdiv x0, x0, x1
// RV: div a0, a0, a1
// CHECK: gort_panic_divide
func Divide(a, b int64) int64 { return a / b }

// CHECK-LABEL: p.DivideByConstant:
// CHECK-NOT: gort_panic
// X86: mulq
// ARM: umulh
// RV: mulhu
func DivideByConstant(a uint64) uint64 { return a / 10 }

// The processor would take the count modulo the width.
//
// CHECK-LABEL: p.Shift:
// X86: cmpq $32
// ARM: cmp x1, #32
// RV: sltiu {{.*}}, a1, 32
func Shift(a uint32, n uint) uint32 { return a << n }

// CHECK-LABEL: p.MaskedShift:
// X86-NOT: cmp
// X86: shrq %cl
// ARM-NOT: cmp
// ARM: lsr x0, x0, x1
// RV-NOT: sltiu
// RV: srl a0, a0, a1
// CHECK-NEXT: ret
func MaskedShift(a uint64, n uint) uint64 { return a >> (n & 63) }

// CHECK-LABEL: p.Rotate:
// X86: rolq $7
// ARM: ror x0, x0, #57
// RV-DAG: slli {{.*}}, 7
// RV-DAG: srli {{.*}}, 57
func Rotate(a uint64) uint64 { return a<<7 | a>>57 }
