// RUN: check-run --print %s | FileCheck %s

// A goroutine in the deferred calls of a panic gets to report it. A nil pointer
// that was recovered from earlier leaves no trace.

// CHECK:       panic: late
// CHECK-EMPTY:
// CHECK:       exit status 2
package main

import "runtime"

var missing *int

func main() {
	runtime.GOMAXPROCS(1)
	done := make(chan bool)
	go func() {
		func() {
			defer func() { recover() }()
			*missing = 1
		}()
		defer func() {
			close(done)
			for range 10 {
				runtime.Gosched()
			}
		}()
		panic("late")
	}()
	<-done
}
