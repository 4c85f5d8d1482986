// RUN: check-run --print %s | FileCheck %s

// CHECK: fatal error: all goroutines are asleep - deadlock!
// CHECK: goroutine 1 [chan receive]:
// CHECK-NEXT: main.main(
// CHECK: [select (no cases)]:
// CHECK: created by main.main in goroutine 1
// CHECK: exit status 2
package main

func main() {
	go func() { select {} }()
	<-make(chan int)
}
