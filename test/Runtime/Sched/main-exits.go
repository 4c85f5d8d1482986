// RUN: check-run --print %s | FileCheck %s

// CHECK: the other goroutine ran
// CHECK-NEXT: fatal error: no goroutines (main called runtime.Goexit) - deadlock!
// CHECK: exit status 2
package main

import "runtime"

func main() {
	start := make(chan bool)
	go func() {
		<-start
		println("the other goroutine ran")
	}()
	defer close(start)
	runtime.Goexit()
}
