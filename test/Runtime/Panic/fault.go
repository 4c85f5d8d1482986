// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: %if run-arm64 %{ check-run %s --arch=arm64 %}
// RUN: %if run-riscv64 %{ check-run %s --arch=riscv64 %}

// A fault near address zero is a panic, even in a function without a frame.
package main

import (
	"runtime"
	"unsafe"
)

//go:noinline
func load(p *int) int { return *p }

var null unsafe.Pointer

func try() (message string) {
	defer func() { message = recover().(runtime.Error).Error() }()
	println(load((*int)(unsafe.Add(null, 64))))
	return "no fault"
}

// The result is up to date, although no call comes between it and the fault.
func count(pointers []*int) (total int) {
	defer func() { println(recover().(error).Error()) }()
	for _, p := range pointers {
		total += *p
	}
	return -1
}

var sink int

// No call at all follows the defer.
func peek(offset int) (faulted bool) {
	defer func() { faulted = recover() != nil }()
	sink = *(*int)(unsafe.Add(unsafe.Pointer(&sink), offset))
	return
}

func main() {
	println(peek(0), peek(64-int(uintptr(unsafe.Pointer(&sink)))))
	one := 1
	println(count([]*int{&one, &one, (*int)(unsafe.Add(null, 64)), &one}))
	for i := range 2 {
		println(i, try())
	}
}
