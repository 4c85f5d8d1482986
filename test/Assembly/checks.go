// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,X86
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,ARM
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,RV

package p

// One unsigned comparison also catches a negative index.
//
// CHECK-LABEL: p.Index:
// X86: cmpq %rsi, %rcx
// X86-NEXT: jae
// ARM: cmp x3, x1
// ARM-NEXT: b.hs
// RV: bgeu a3, a1
// CHECK: gort_panic_bounds
func Index(s []int32, i int) int32 { return s[i] }

// CHECK-LABEL: p.Last:
// CHECK-NOT: gort_panic
// X86: movl -4(
// ARM: ldur w0, {{.*}}#-4
// RV: lw a0, -4(
// CHECK-NOT: gort_panic
func Last(s []int32) int32 {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1]
}

// CHECK-LABEL: p.Field:
// X86: testq %rdi, %rdi
// X86: movq 8(%rdi), %rax
// ARM: cbz x0
// ARM: ldr x0, [x0, #8]
// RV: beqz a0
// RV: ld a0, 8(a0)
// CHECK: gort_panic_nil
func Field(t *struct{ a, b int }) int { return t.b }
