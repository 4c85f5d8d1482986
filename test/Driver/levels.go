// RUN: gomlir compile -emit-llvm -O3 -o - %s | FileCheck %s --check-prefix=EXACT
// RUN: gomlir compile -emit-llvm -Ofast -O2 -o - %s | FileCheck %s --check-prefix=EXACT
// EXACT-NOT: reassoc
// EXACT-NOT: optsize

// RUN: gomlir compile -emit-llvm -Ofast -o - %s | FileCheck %s --check-prefix=FAST --implicit-check-not=nnan --implicit-check-not=ninf
// RUN: gomlir compile -emit-llvm -Os -o - %s | FileCheck %s --check-prefix=SMALL
// SMALL: attributes {{.*}} optsize

// RUN: gomlir compile -c -Ofast -o %t.o %s && gomlir link -o %t %t.o && %t 2>&1 | FileCheck %s
// CHECK: 4950 true true

package main

import "math"

// FAST-LABEL: define {{.*}} @main.sum(
// FAST:       fadd reassoc {{.*}} x double>
//
//go:noinline
func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// The library's arithmetic stays as it is, even where it is inlined.
//
// FAST-LABEL: define {{.*}} @main.log10(
// FAST:       {{fmul double|call double @llvm.fma}}
//
//go:noinline
func log10(x float64) float64 { return math.Log10(x) }

func main() {
	values := make([]float64, 100)
	for i := range values {
		values[i] = float64(i)
	}
	exact := sum(values)
	values[7] = math.Inf(1)
	infinite := sum(values)
	values[50] = log10(-1)
	invalid := sum(values)
	println(int(exact), infinite > math.MaxFloat64, invalid != invalid)
}
