// Under schedstress the goroutines interleave at each safepoint. With one
// processor, the seed alone decides how.

// RUN: gomlir build -o %t %s
// RUN: env GOMAXPROCS=1 GODEBUG=schedstress=1 %t 2> %t.first
// RUN: env GOMAXPROCS=1 GODEBUG=schedstress=1 %t 2> %t.again
// RUN: env GOMAXPROCS=1 GODEBUG=schedstress=2 %t 2> %t.other
// RUN: diff %t.first %t.again
// RUN: not diff %t.first %t.other
// RUN: FileCheck %s < %t.first

// CHECK: interleaved: true
package main

var (
	order [300]byte
	count int
)

//go:noinline
func note(name byte) {
	order[count] = name
	count++
}

// It has a stack check because it calls.
//
//go:noinline
func step(name byte) { note(name) }

func main() {
	done := make(chan bool)
	for _, name := range []byte("abc") {
		go func() {
			for range len(order) / 3 {
				step(name)
			}
			done <- true
		}()
	}
	for range 3 {
		<-done
	}
	changes := 0
	for i := 1; i < len(order); i++ {
		if order[i] != order[i-1] {
			changes++
		}
	}
	println(string(order[:]), "interleaved:", changes > 50)
}
