// RUN: check-run %s
// RUN: check-run %s -O0

// Operations that the checker folds if it can, on operands that it cannot fold.
package main

import "unsafe"

type inner[T any] struct {
	flag  bool
	value T
}

type outer[T any] struct {
	first int16
	inner[T]
}

func measure[T any]() {
	var x outer[T]
	p := &x.inner
	println(unsafe.Sizeof(x), unsafe.Alignof(x.value), unsafe.Offsetof(x.value), unsafe.Offsetof(p.value))
}

var (
	low, high = "abc", "abd"
	z, w      = complex64(1 + 2i), complex64(3 - 4i)
	wide      = 2 + 0.5i
	none      []int
	nothing   any
)

func main() {
	measure[byte]()
	measure[int64]()
	println(min(high, low), max(low, high, ""), min(low, ""+low[:1]))
	println(z*w == 11+2i, wide*wide == 3.75+2i, z*w/w == z)
	println(none, nothing)
}
