// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: %if run-arm64 %{ check-run %s --arch=arm64 %}
// RUN: %if run-riscv64 %{ check-run %s --arch=riscv64 %}

// Channels, select and their panics, without the library.
package main

import "runtime"

func try(name string, f func()) {
	defer func() { println(name+":", recover().(runtime.Error).Error()) }()
	f()
}

func sieve(primes int) (last int) {
	numbers := make(chan int)
	go func(out chan<- int) {
		for i := 2; ; i++ {
			out <- i
		}
	}(numbers)
	for range primes {
		last = <-numbers
		filtered := make(chan int, last%3)
		go func(in <-chan int, prime int) {
			for n := range in {
				if n%prime != 0 {
					filtered <- n
				}
			}
		}(numbers, last)
		numbers = filtered
	}
	return last
}

func main() {
	println(sieve(300))

	texts := make(chan *string, 2)
	for _, text := range []string{"first", "second"} {
		texts <- &text
	}
	close(texts)
	runtime.GC()
	println(len(texts), cap(texts), *<-texts, *<-texts, <-texts == nil)

	// A select does not meet itself.
	both := make(chan int)
	go func() { both <- 7 }()
	select {
	case both <- 1:
		println("sent")
	case n := <-both:
		println("received", n)
	}

	size := -1
	try("make", func() { _ = make(chan int, size) })
	try("close", func() { close(texts) })
	try("close nil", func() { close(chan int(nil)) })
	try("send", func() { texts <- nil })
	try("blocked send", func() {
		go close(both)
		select {
		case both <- 1:
		case <-make(chan int):
		}
	})
	println(1.5, float32(0.1), 1e21, complex(1, -2), uint64(1<<63))
}
