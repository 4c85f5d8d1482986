// A select of one or two cases has entry points of its own.

// RUN: gomlir build -emit=gort %s | FileCheck %s --implicit-check-not='gort.select '
// RUN: check-run -verify %s

package main

// CHECK-LABEL: go.func @main.offer(
// CHECK:         gort.chan_try_send
//
//go:noinline
func offer(c chan int, value int) bool {
	select {
	case c <- value:
		return true
	default:
		return false
	}
}

// CHECK-LABEL: go.func @main.poll(
// CHECK:         gort.chan_try_recv
//
//go:noinline
func poll(c chan int) {
	select {
	case value, ok := <-c:
		println(value, ok)
	default:
		println("empty")
	}
}

// CHECK-LABEL: go.func @main.relay(
// CHECK:         gort.chan_recv
// CHECK:         gort.chan_send
//
//go:noinline
func relay(from, to chan int) {
	select {
	case value := <-from:
		select {
		case to <- value:
		}
	}
}

// CHECK-LABEL: go.func @main.either(
// CHECK:         gort.select_pair
//
//go:noinline
func either(in, out chan int) int {
	select {
	case value := <-in:
		return value
	case out <- 1:
		return -1
	}
}

func main() {
	c, unbuffered := make(chan int, 1), make(chan int)
	println(offer(nil, 1), offer(unbuffered, 1), offer(c, 2), offer(c, 3))
	go relay(c, unbuffered)
	println(either(unbuffered, nil), either(unbuffered, c))
	poll(nil)
	poll(c)
	poll(c)
	close(c)
	poll(c)
	defer func() { println(recover().(error).Error()) }()
	offer(c, 4)
}
