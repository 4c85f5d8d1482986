// Prints what a call costs, in nanoseconds: of Go, of C, and of C that calls back.
package main

/*
static int add(int a, int b) { return a + b; }
int addInGo(int a, int b);
static int add_through_go(int a, int b) { return addInGo(a, b); }
*/
import "C"

import (
	"fmt"
	"time"
)

//go:noinline
func add(a, b C.int) C.int { return a + b }

//export addInGo
func addInGo(a, b C.int) C.int { return a + b }

// The compilers cannot know these, so they cannot foretell the sums.
var terms = make([]C.int, 1000)

func measure(rounds int, sum func() C.int) {
	start := time.Now()
	for range rounds {
		if sum() != 999*1000/2 {
			panic("wrong sum")
		}
	}
	fmt.Println(float64(time.Since(start).Nanoseconds()) / float64(rounds*len(terms)))
}

func main() {
	for i := range terms {
		terms[i] = C.int(i)
	}
	measure(100_000, func() (sum C.int) {
		for _, term := range terms {
			sum = add(sum, term)
		}
		return sum
	})
	measure(20_000, func() (sum C.int) {
		for _, term := range terms {
			sum = C.add(sum, term)
		}
		return sum
	})
	measure(2_000, func() (sum C.int) {
		for _, term := range terms {
			sum = C.add_through_go(sum, term)
		}
		return sum
	})
}
