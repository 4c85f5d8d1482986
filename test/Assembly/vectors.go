// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s --check-prefix=SSE
// RUN: env GOARCH=amd64 GOAMD64=v3 gomlir compile -S -o - %s | FileCheck %s --check-prefix=AVX2
// RUN: env GOARCH=amd64 gomlir compile -march=haswell -S -o - %s | FileCheck %s --check-prefix=AVX2
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s --check-prefix=NEON
// RUN: env GOARCH=arm64 gomlir compile -march=neoverse-v2 -S -o - %s | FileCheck %s --check-prefix=NEON
// RUN: env GOARCH=riscv64 GORISCV64=rva23u64 gomlir compile -S -o - %s | FileCheck %s --check-prefix=RVV
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | not grep vadd
// RUN: gomlir compile -march=native -S -emit-llvm -o - %s | grep 'add <'

// RUN: not gomlir compile -march=abacus -S %s 2>&1 | grep 'march=abacus: LLVM knows no such processor'
// RUN: not env GOARCH=amd64 gomlir compile -march=i386 -S %s 2>&1 | grep 'does not have 64 bits'

package vectors

// SSE:  paddd %xmm
// AVX2: vpaddd {{.*}}%ymm
// NEON: add v{{[0-9]+}}.4s
// RVV:  vadd.vv
func Add(sum, a, b []int32) {
	for i := range sum {
		sum[i] = a[i] + b[i]
	}
}
