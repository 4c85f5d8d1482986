// The IR of every stage is a whole package main.

// RUN: gomlir build -emit=go -o %t.go.mlir %s && FileCheck %s --check-prefix=GO < %t.go.mlir
// RUN: gomlir build -emit=optimized -o %t.optimized.mlir %s
// RUN: gomlir build -emit=gort -o %t.gort.mlir %s && FileCheck %s --check-prefix=GORT < %t.gort.mlir
// RUN: gomlir build -emit=gossa -o %t.gossa.mlir %s && FileCheck %s --check-prefix=GOSSA < %t.gossa.mlir
// RUN: gomlir build -emit=llvm-dialect -o %t.llvm.mlir %s && FileCheck %s --check-prefix=LLVM < %t.llvm.mlir
// RUN: gomlir build -emit=llvm-ir %s | llvm-as -o /dev/null
// GO: go.chan.send
// GORT: gort.chan_send
// GOSSA: gossa.
// LLVM: llvm.func

// RUN: for stage in go optimized gort gossa llvm; do gomlir run -verify %t.$stage.mlir 2>&1 | FileCheck %s; done
// CHECK: 3 stages.go [[@LINE+24]]

// RUN: not env GOARCH=riscv64 gomlir build %t.go.mlir 2>&1 | FileCheck %s --check-prefix=ARCH
// ARCH: was made for GOARCH={{.*}}, not riscv64

// RUN: echo 'module {' > %t.mlir && not gomlir build %t.mlir 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: .mlir:1:{{[0-9]+}}: error:

package main

import (
	"math/bits"
	"runtime"
)

func base(path string) string {
	return path[len(path)-len("stages.go"):]
}

func main() {
	numbers := make(chan uint)
	go func() {
		numbers <- 7
	}()
	_, file, line, _ := runtime.Caller(0)
	println(bits.OnesCount(<-numbers), base(file), line)
}
