// RUN: check-run %s
// RUN: check-run %s -O0

// When a loop evaluates the array that it ranges over.
package main

func none() *[2]int { return nil }

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return
}

func main() {
	p := none()
	println(panics(func() {
		for range *p {
		}
		for i := range none() {
			_ = i
		}
	}))
	println(panics(func() {
		for range *none() {
		}
	}))
	println(panics(func() {
		for _, v := range p {
			println(v)
		}
	}))
	var empty any
	var short []int
	println(panics(func() {
		for range empty.([2]int) {
		}
		for range [2]int(short[1:]) {
		}
	}))
}
