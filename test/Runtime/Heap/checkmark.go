// RUN: gomlir build -o %t %s
// RUN: not env GODEBUG=gcstress=40,gccheckmark=1 GOMAXPROCS=1 %t 2>&1 | FileCheck %s

// CHECK: runtime: the concurrent mark missed 0x{{[0-9a-f]+}}, of {{[0-9]+}} bytes
// CHECK: fatal error: checkmark found unmarked object

// The check notices a write that goes round the barrier.
package main

import "unsafe"

type link struct {
	next    *link
	wrapper **int
}

func main() {
	var chain *link
	for range 2000 {
		chain = &link{chain, new(new(int))}
	}
	for range 1000 {
		for l := chain; l != nil; l = l.next {
			wrapper := new(*l.wrapper)
			*(*uintptr)(unsafe.Pointer(&l.wrapper)) = 0
			escape(l)
			l.wrapper = wrapper
		}
	}
}

var escape = func(*link) {}
