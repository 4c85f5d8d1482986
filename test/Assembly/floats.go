// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,X86
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,ARM
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,RV

package p

// As with gc, x86-64 fuses only from GOAMD64=v3 on.
//
// CHECK-LABEL: p.Fused:
// X86: mulsd
// X86-NEXT: addsd
// ARM: fmadd
// RV: fmadd.d
func Fused(x, y, z float64) float64 { return x*y + z }

// A conversion forbids fusing.
//
// CHECK-LABEL: p.Rounded:
// X86: mulsd
// X86-NEXT: addsd
// ARM: fmul
// ARM-NEXT: fadd
// RV: fmul.d
// RV-NEXT: fadd.d
func Rounded(x, y, z float64) float64 { return float64(x*y) + z }

// CHECK-LABEL: p.Truncate:
// X86: cvttsd2si
// ARM: fcvtzs x0, d0
// RV: fcvt.l.d a0, fa0, rtz
func Truncate(x float64) int64 { return int64(x) }

// CHECK-LABEL: p.Complex:
// X86-COUNT-2: addsd
// ARM-COUNT-2: fadd
// RV-COUNT-2: fadd.d
func Complex(a, b complex128) complex128 { return a + b }
