// Inlined and copied functions keep their meaning and their frames.
// RUN: check-run %s
// RUN: check-run %s -O0

package main

import "runtime"

type seq = func(yield func(int) bool)

func count(yield func(int) bool) {
	for i := 0; yield(i); i++ {
	}
}

func mapped(s seq, f func(int) int) seq {
	return func(yield func(int) bool) {
		for v := range s {
			if !yield(f(v)) {
				return
			}
		}
	}
}

type tree struct {
	left, right *tree
	value       int
}

func (t *tree) walk(yield func(int) bool) bool {
	return t == nil || t.left.walk(yield) && yield(t.value) && t.right.walk(yield)
}

func printCallers(depth int) {
	for skip := 1; skip <= depth; skip++ {
		pc, _, line, _ := runtime.Caller(skip)
		frame, _ := runtime.CallersFrames([]uintptr{pc + 1}).Next()
		println(frame.Function, line)
	}
}

func inner() { printCallers(3) }
func outer() { inner() }

func recovers() bool { return recover() != nil }
func helper() bool   { return recovers() }

func onlyDirectCallsRecover() {
	defer recovers()
	defer func() { println("helper recovered:", helper()) }()
	panic("stop")
}

func nilPanicsLate(f func(int)) {
	defer func() { println("nil function:", recover() != nil) }()
	defer f(1)
	println("deferred")
}

type sizer interface{ size() int }
type box struct{ width, height int }

func (b box) size() int { return b.width * b.height }

func sign(n int) string {
	switch n {
	case -1 << 63, -1:
		return "low"
	case 0, 1<<63 - 1:
		return "high"
	}
	return "other"
}

func main() {
	sum := 0
	for v := range mapped(mapped(count, func(v int) int { return v * v }), func(v int) int { return v + sum }) {
		if v > 100 {
			break
		}
		sum += v
	}
	println(sum)

	root := &tree{&tree{value: 1}, &tree{value: 3}, 2}
	root.walk(func(v int) bool {
		sum = sum*10 + v
		return v < 2
	})
	println(sum)

	outer()
	onlyDirectCallsRecover()
	nilPanicsLate(nil)

	b := box{2, 3}
	var s sizer = b
	b.width = 100
	_, isPointer := s.(*box)
	println(s.size(), s.(box).width, isPointer)
	println(sign(-1<<63), sign(-1), sign(-2), sign(0), sign(1<<63-1))
}
