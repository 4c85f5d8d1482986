// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,X86
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,ARM
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | FileCheck %s --check-prefixes=CHECK,RV

package p

import (
	"math/bits"
	"sync/atomic"
)

// CHECK-LABEL: p.Multiply:
// X86: mulq
// ARM: umulh
// RV: mulhu
func Multiply(a, b uint64) (uint64, uint64) { return bits.Mul64(a, b) }

// CHECK-LABEL: p.Add:
// X86: lock xaddq
// ARM: ldaxr
// ARM: stlxr
// RV: amoadd.d.aqrl
func Add(p *int64) int64 { return atomic.AddInt64(p, 2) }

// Go's atomics are sequentially consistent.
//
// CHECK-LABEL: p.Load:
// X86: movq (%rdi), %rax
// ARM: ldar x0, [x0]
// RV: fence rw, rw
// RV-NEXT: ld a0, 0(a0)
// RV-NEXT: fence r, rw
func Load(p *int64) int64 { return atomic.LoadInt64(p) }

// CHECK-LABEL: p.Store:
// X86: xchgq
// ARM: stlr
// RV: fence rw, w
// RV: sd
// RV-NEXT: fence rw, rw
func Store(p *int64) { atomic.StoreInt64(p, 1) }
