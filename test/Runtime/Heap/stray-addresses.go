// RUN: check-run %s --env GODEBUG=clobberfree=1
// RUN: check-run %s --env GODEBUG=clobberfree=1 --arch=arm64
// RUN: check-run %s --env GODEBUG=clobberfree=1 --arch=riscv64

// An object lives while it is still to be read, wherever LLVM has moved the
// addresses that it reads through. Its neighbour does not.
package main

import (
	"runtime"
	"unsafe"
	"weak"
)

//go:noinline
func ones[T int | byte](n int) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = 1
	}
	return s
}

//go:noinline
func expectOne(x int) {
	if x != 1 {
		panic("read a freed object")
	}
	runtime.GC()
	runtime.GC()
}

//go:noinline
func shifted(k, from, to int) (sum int) {
	s := ones[int](8)
	for i := from; i < to; i++ {
		expectOne(s[i+k])
		sum += i * i
	}
	return sum
}

//go:noinline
func mirrored(k int, indexes []int) {
	s := ones[byte](64)
	for _, i := range indexes {
		expectOne(int(s[k-i]))
	}
}

//go:noinline
func last(n, times int) {
	s := ones[int](n)
	for range times {
		expectOne(s[len(s)-1])
	}
}

//go:noinline
func either(k int, indexes []int) {
	s := ones[int](8)
	for n, i := range indexes {
		if n == 2 {
			s = ones[int](8)
		}
		expectOne(s[i+k])
	}
}

//go:noinline
func byNumber(k, from, to int) {
	p := unsafe.Pointer(&ones[int](8)[0])
	for i := from; i < to; i++ {
		expectOne(*(*int)(unsafe.Pointer(uintptr(p) + uintptr(i+k)*8)))
	}
}

//go:noinline
func byAdd(k int, offsets []int) {
	p := unsafe.Pointer(&ones[byte](64)[0])
	for _, i := range offsets {
		expectOne(int(*(*byte)(unsafe.Add(p, i+k))))
	}
}

//go:noinline
func deferring(k, from, to int) {
	defer func() { recover() }()
	s := ones[int](8)
	for i := from; i < to; i++ {
		if s[i+k] != 1 {
			println("read a freed object")
		}
		expectOne(1)
	}
}

type node struct{ next, _ *node }

// A queue's first node lies just before its header, and leads to all others.
//
//go:noinline
func newQueue() (*node, weak.Pointer[node]) {
	second := new(node)
	first := &node{next: second}
	header := &node{next: first}
	return header, weak.Make(second)
}

//go:noinline
func drain(header *node) { header.next = nil }

func neighbour() {
	header, second := newQueue()
	drain(header)
	runtime.GC()
	if second.Value() != nil {
		panic("a pointer kept the object before its own")
	}
	runtime.KeepAlive(header)
}

func main() {
	indexes := []int{1000, 1001, 1002, 1003, 1004}
	shifted(-1000, 1000, 1003)
	mirrored(1005, indexes)
	last(8, 3)
	either(-1000, indexes)
	byNumber(-1000, 1000, 1003)
	byAdd(-1000, indexes)
	deferring(-1000, 1000, 1003)
	neighbour()
}
