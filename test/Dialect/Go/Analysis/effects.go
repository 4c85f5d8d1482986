// RUN: go-translate --import-go %s > %t
// RUN: go-opt %t --go-print-may-panic -o /dev/null 2>&1 | FileCheck %s --check-prefix=PANIC
// RUN: go-opt %t --go-print-may-block -o /dev/null 2>&1 | FileCheck %s --check-prefix=BLOCK

package main

import (
	"os"
	"sync"
)

// PANIC: main.even cannot panic
// BLOCK: main.even cannot block
func even(n int) bool { return n == 0 || !even(n/2) }

// PANIC: main.divide may panic: go.div at effects.go:[[#@LINE+1]]
func divide(a, b int) int { return a / b }

// PANIC: main.receive cannot panic
// BLOCK: main.receive may block: go.chan.recv
func receive(c chan int) { <-c }

// PANIC: main.poll may panic: go.select
// BLOCK: main.poll cannot block
func poll(c chan int) {
	select {
	case c <- 1:
	default:
	}
}

// PANIC: main.start cannot panic
// BLOCK: main.start cannot block
func start(c chan int) {
	go divide(1, 0)
	go receive(c)
}

// PANIC: main.later may panic: go.defer
// BLOCK: main.later may block: go.defer
func later(c chan int) {
	defer divide(1, 0)
	defer receive(c)
}

// BLOCK: main.apply may block: go.call_indirect
func apply(f func(chan int)) { f(nil) }

// BLOCK: main.lock may block: go.call
func lock(m *sync.Mutex) { m.Lock() }

// BLOCK: main.unlock cannot block
func unlock(m *sync.Mutex) { m.Unlock() }

// PANIC: main.outside may panic: go.call
// BLOCK: main.outside may block: go.call
func outside() { os.Getpid() }

func main() { apply(receive) }
