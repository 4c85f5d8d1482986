// RUN: gomlir build -g -o %t %s
// RUN: %t > %t.address 2>&1
// RUN: addr2line -f -i -e %t < %t.address | FileCheck %s
// RUN: %{gdb} -ex 'break main.inner' -ex run -ex backtrace %t 2>&1 | FileCheck %s --check-prefix=GDB

// Line tables alone have no variables, and no script.
// RUN: gomlir compile -c -g1 -o %t.o %s && gomlir link -o %t.lines %t.o
// RUN: %t.lines 2>&1 | addr2line -f -i -e %t.lines | FileCheck %s
// RUN: llvm-dwarfdump %t.o | not grep DW_TAG_formal_parameter
// RUN: llvm-readelf -S %t.lines | not grep debug_gdb_scripts

package main

import (
	"runtime"
	"unsafe"
)

//go:noinline
func report(n int) {
	var callers [1]uintptr
	runtime.Callers(2, callers[:])
	// The upper half counts inlined frames.
	address := uintptr(uint32(callers[0]) - 1)
	println(*(*unsafe.Pointer)(unsafe.Pointer(&address)))
	sink = n
}

var sink = 20

// CHECK:      main.inner
// CHECK-NEXT: lines.go:[[@LINE+2]]
// GDB: #0 main.inner (n=21) at {{.*}}lines.go:[[@LINE+1]]
func inner(n int) { report(n) }

type T struct{}

// CHECK-NEXT: main.(*T).outer
// CHECK-NEXT: lines.go:[[@LINE+5]]
// GDB-NEXT: #1 main.(*T).outer (n=20) at {{.*}}lines.go:[[@LINE+4]]
//
//go:noinline
func (*T) outer(n int) int {
	inner(n + 1)
	return n
}

func main() { sink = new(T).outer(sink) }
