// RUN: gomlir compile -S -emit-llvm -o - %s | FileCheck %s

package p

import "testing"

func square(x float64) float64 { return x * x }

// CHECK-LABEL: define {{.*}}.Result(
// CHECK:       fmul
func Result(b *testing.B, x float64) {
	for b.Loop() {
		square(x)
	}
}

// CHECK-LABEL: define {{.*}}.Variable(
// CHECK:       fdiv
func Variable(b *testing.B, x float64) {
	for b.Loop() {
		if x > 0 {
			y := 1 / x
			_ = y
		}
	}
}

// CHECK-LABEL: define {{.*}}.Counted(
// CHECK-NOT:   fmul
// CHECK:       ret void
func Counted(b *testing.B, x float64) {
	for range b.N {
		square(x)
	}
}
