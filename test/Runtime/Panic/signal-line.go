// RUN: check-run --print %s | FileCheck %s
// RUN: check-run --print %s -O0 | FileCheck %s
// RUN: %if run-arm64 %{ check-run --print %s --arch=arm64 | FileCheck %s %}
// RUN: %if run-riscv64 %{ check-run --print %s --arch=riscv64 | FileCheck %s %}

// The line for a nil pointer follows all the panics, and has the check's address.
package main

import "runtime"

//go:noinline
func load(p *int) int { return *p }

// CHECK:      at [[PC:0x[0-9a-f]+]]
// CHECK-NEXT: panic: runtime error: invalid memory address or nil pointer dereference
// CHECK-NEXT: panic: later
// CHECK-NEXT: [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=[[PC]]]
// CHECK-EMPTY:
// CHECK-NEXT: goroutine 1 [running]:
// CHECK:      main.load(
// CHECK-NEXT: signal-line.go:12
// CHECK:      exit status 2
func main() {
	defer func() {
		for skip := 0; ; skip++ {
			if pc, _, _, _ := runtime.Caller(skip); runtime.FuncForPC(pc).Name() == "main.load" {
				println("at", hex(pc))
				panic("later")
			}
		}
	}()
	println(load(nil))
}

func hex(address uintptr) string {
	text := ""
	for ; address != 0; address /= 16 {
		text = "0123456789abcdef"[address%16:][:1] + text
	}
	return "0x" + text
}
