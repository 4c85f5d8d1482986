// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,X86
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,ARM
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,RV

package p

// A call begins with a stack check, and passes the closure in its own register.
//
// CHECK-LABEL: p.Closure:
// X86: cmpq %fs:gort_thread@TPOFF, %rsp
// ARM: ldr x9, [x28]
// RV: ld t3, 0(s11)
// CHECK: gort_morestack
// X86: movq %rdi, %r10
// ARM: mov x15, x0
// RV: mv t2, a0
func Closure(f func() int) int { return f() + 1 }

// CHECK-LABEL: p.Method:
// X86: callq *24(
// ARM: ldr [[M:x[0-9]+]], [x0, #24]
// ARM: blr [[M]]
// RV: ld [[M:a[0-9]]], 24(a0)
// RV: jalr [[M]]
func Method(i interface{ M() int }) int { return i.M() + 1 }

// A leaf needs no check, and two results stay in registers.
//
// CHECK-LABEL: p.Results:
// CHECK-NOT: gort_morestack
// X86: subq
// X86: %rdx
// ARM: sub
// ARM: mov x1,
// RV: sub a1,
// CHECK: ret
func Results(a, b int) (int, int) { return a + b, a - b }

// CHECK-LABEL: p.Send:
// X86: callq gort_chan_send
// ARM: bl gort_chan_send
// RV: call gort_chan_send
func Send(c chan int) { c <- 1 }
