// A function whose deferred calls cannot recover is inlined with them.

// RUN: check-run -verify %s
// RUN: check-run -O0 %s
// RUN: gomlir build -emit=optimized %s | FileCheck %s

package main

import "runtime"

type counter struct{ held, value int }

func (c *counter) release() { c.held-- }

func (c *counter) divide(by int) int {
	c.held++
	defer c.release()
	return c.value / by
}

// Each iteration has a frame, and none is on the heap.
//
// CHECK-LABEL: go.func @main.sum(
// CHECK-NOT:     go.call @"main.(*counter).divide"
// CHECK:         go.defer.link
// CHECK:         go.closure stack
// CHECK:         go.defer stack
//
//go:noinline
func sum(c *counter, divisors []int) (total int) {
	for _, by := range divisors {
		total += c.divide(by)
	}
	return total
}

// The caller's own frame still guards the calls after the inlined one.
//
// CHECK-LABEL: go.func @main.guarded(
// CHECK:         go.defer.enter
// CHECK:         go.defer.link
//
//go:noinline
func guarded(c *counter, divisors []int, after func()) (total int) {
	defer func() {
		if recover() != nil {
			total = -total
		}
	}()
	for _, by := range divisors {
		total += c.divide(by)
	}
	after()
	return total
}

func doubled(n int) (result int) {
	defer func() { result *= 2 }()
	return n + 1
}

func within(f func()) {
	defer println("left")
	f()
}

func stop() { println("stopped", recover() != nil) }

// The wrapper of the call does not hide its `recover`.
func stopWith(int) { println("stopped", recover() != nil) }

func stops(f func()) {
	defer stopWith(1)
	f()
}

func main() {
	c := &counter{value: 60}
	println(sum(c, []int{1, 2, 3}), c.held)
	println(guarded(c, []int{1, 2}, func() {}), c.held)
	println(guarded(c, []int{1, 0, 2}, func() {}), c.held)
	println(guarded(c, []int{1, 2}, func() { panic(1) }), c.held)
	for i := range 2 {
		println(doubled(i))
		stops(func() { within(func() { panic(2) }) })
	}

	done := make(chan bool)
	go func() {
		defer close(done)
		defer stop()
		for range 2 {
			within(runtime.Goexit)
		}
	}()
	<-done
}
