// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: %if run-arm64 %{ check-run %s --arch=arm64 %}
// RUN: %if run-riscv64 %{ check-run %s --arch=riscv64 %}

// Arguments, results and heap pointers survive the crossing of segments.
package main

import "runtime"

//go:noinline
func rotate(depth int, a, b, c, d, e, f, g, h, i int, x, y float64, s string) (int, float64, string) {
	if depth == 0 {
		return a + 2*b + 3*c + 4*d + 5*e + 6*f + 7*g + 8*h + 9*i, x - y, s
	}
	sum, difference, text := rotate(depth-1, b, c, d, e, f, g, h, i, a, y, x, s)
	return sum + 1, difference, text
}

//go:noinline
func large(depth int) int {
	var words [6000]int
	for i := range words {
		words[i] = depth + i
	}
	if depth > 0 {
		words[0] += large(depth - 1)
	}
	return words[0] + words[depth]
}

var escape *int

//go:noinline
func hold(depth int) int {
	p := new(int)
	*p = depth
	escape = p
	if depth == 0 {
		runtime.GC()
		for range 100000 {
			escape = new(int)
		}
		return 0
	}
	return hold(depth-1) + *p
}

func main() {
	sum, difference, text := rotate(500001, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 4, "text")
	println(sum, int(difference), text)
	println(large(100))
	println(hold(50000))

	// So many goroutines start on the smallest stacks.
	start, results := make(chan bool), make(chan int)
	for id := range 2000 {
		go func() {
			var count func(int) int
			count = func(n int) int {
				if n == 0 {
					return id
				}
				return count(n-1) + 1
			}
			<-start
			results <- count(id)
		}()
	}
	runtime.Gosched()
	close(start)
	total := 0
	for range 2000 {
		total += <-results
	}
	println(total)
}
