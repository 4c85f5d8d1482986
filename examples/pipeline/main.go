// Pipeline finds primes with goroutines that are joined by channels.
package main

import (
	"fmt"
	"slices"
	"sync"
)

// count sends from, from+1, ... until done is closed.
func count(done <-chan struct{}, from int) <-chan int {
	out := make(chan int)
	go func() {
		defer close(out)
		for n := from; ; n++ {
			select {
			case out <- n:
			case <-done:
				return
			}
		}
	}()
	return out
}

// take passes on the first limit values.
func take[T any](in <-chan T, limit int) <-chan T {
	out := make(chan T)
	go func() {
		defer close(out)
		for range limit {
			out <- <-in
		}
	}()
	return out
}

// filter has several workers pass on the values that keep accepts.
func filter[T any](in <-chan T, workers int, keep func(T) bool) <-chan T {
	out := make(chan T)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for value := range in {
				if keep(value) {
					out <- value
				}
			}
		})
	}
	go func() {
		running.Wait()
		close(out)
	}()
	return out
}

func isPrime(n int) bool {
	for d := 2; d*d <= n; d++ {
		if n%d == 0 {
			return false
		}
	}
	return true
}

func main() {
	done := make(chan struct{})
	defer close(done)

	var primes []int
	for prime := range filter(take(count(done, 2), 99), 4, isPrime) {
		primes = append(primes, prime)
	}
	slices.Sort(primes)
	fmt.Printf("%d primes up to 100: %v\n", len(primes), primes)
}
