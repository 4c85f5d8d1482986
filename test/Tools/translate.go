// LLVM IR is for the target that the module was made for, as text or bitcode.

// DEFINE: %{arch} =
// DEFINE: %{cpu} =
// DEFINE: %{check} = env GOARCH=%{arch} go-translate --import-go %s | go-opt --go-to-llvm -o %t.mlir && \
// DEFINE:   go-translate --mlir-to-llvmir %t.mlir | FileCheck %s -DCPU=%{cpu} && \
// DEFINE:   go-translate --mlir-to-llvmir --emit-bitcode %t.mlir | llvm-dis | FileCheck %s -DCPU=%{cpu} && \
// DEFINE:   go-translate --mlir-to-llvmir --emit-bitcode -O2 %t.mlir | llvm-dis | \
// DEFINE:     FileCheck %s -DCPU=%{cpu} --check-prefixes=CHECK,OPTIMIZED

// REDEFINE: %{arch} = amd64
// REDEFINE: %{cpu} = x86_64
// RUN: %{check}
// REDEFINE: %{arch} = arm64
// REDEFINE: %{cpu} = aarch64
// RUN: %{check}
// REDEFINE: %{arch} = riscv64
// REDEFINE: %{cpu} = riscv64
// RUN: %{check}

// CHECK:     target datalayout = "e-
// CHECK:     target triple = "[[CPU]]-
// CHECK:     define {{.*}} @main.answer()
// OPTIMIZED: ret i64 42

// RUN: not go-translate --import-go --emit-bitcode %s 2>&1 | FileCheck %s --check-prefix=MISUSE
// MISUSE: need --mlir-to-llvmir

package main

func answer() int {
	n := 6
	return n * 7
}

func main() {}
