// RUN: check-run %s
// RUN: check-run %s -O0

// A comparison stops before a field that would panic exactly if an earlier one differs.
package main

type T struct {
	s string
	a any
	n int
}

//go:noinline
func compare(a, b T) {
	defer func() { println("panicked:", recover() != nil) }()
	println(a == b)
}

func main() {
	f := func() {}
	compare(T{"ab", f, 1}, T{"ac", f, 1})
	compare(T{"ab", f, 1}, T{"ab", f, 2})
	compare(T{"ab", 1, 1}, T{"ab", 1, 1})
}
