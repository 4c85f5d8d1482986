// RUN: gomlir build -o %t %s
// RUN: env GODEBUG=gcstress=1,gccheckmark=1 GOMAXPROCS=1 %t
// RUN: gomlir build -O0 -o %t %s
// RUN: env GODEBUG=gcstress=1,gccheckmark=1 GOMAXPROCS=1 %t
// RUN: %if run-arm64 %{ env GOARCH=arm64 GODEBUG=gcstress=1,gccheckmark=1 GOMAXPROCS=1 gomlir run %s %}
// RUN: %if run-riscv64 %{ env GOARCH=riscv64 GODEBUG=gcstress=1,gccheckmark=1 GOMAXPROCS=1 gomlir run %s %}

// The barrier logs on each target, and keeps the registers when its log fills.
package main

type link struct {
	next        *link
	left, right *int
}

// rotate moves each pointer to the next link, and computes meanwhile.
//
//go:noinline
func rotate(chain *link, carried *int) (*int, [4]float64, [4]int) {
	a, b, c, d := 1.0, 2.0, 3.0, 4.0
	i, j, k, n := 1, 2, 3, 4
	for l := chain; l != nil; l = l.next {
		l.left, l.right, carried = carried, l.left, l.right
		a, b, c, d = b+1, c+2, d+3, a+4
		i, j, k, n = j+1, k^i, n+3, i*3
	}
	return carried, [4]float64{a, b, c, d}, [4]int{i, j, k, n}
}

var sink *int

func main() {
	const length = 600
	var chain *link
	for range length {
		chain = &link{chain, new(1), new(1)}
	}
	carried, floats, integers := rotate(chain, new(1))
	for range 500 {
		sink = new(0)
		next, f, i := rotate(chain, carried)
		if f != floats || i != integers || *next != 1 {
			panic("the barrier lost something")
		}
		carried = next
	}
}
