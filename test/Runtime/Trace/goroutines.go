// RUN: check-run --print %s | FileCheck %s --match-full-lines
// RUN: env GOTRACEBACK=none check-run --print %s | FileCheck %s --check-prefix=NONE

package main

import "runtime"

//go:noinline
func descend(depth int, ready chan bool) {
	if depth == 0 {
		ready <- true
		select {}
	}
	descend(depth-1, ready)
}

// CHECK:      goroutine 1 [running]:
// CHECK-NEXT: main.main()
// CHECK-NEXT: {{.*}}/goroutines.go:[[#@LINE+13]] +0x{{.*}}
// CHECK-EMPTY:
// CHECK-NEXT: goroutine {{[0-9]+}} [select (no cases)]:
// CHECK-COUNT-50: main.descend({{.*}})
// CHECK:      ...101 frames elided...
// CHECK-COUNT-50: main.descend({{.*}})
// CHECK:      created by main.main in goroutine 1
func main() {
	runtime.GOMAXPROCS(1)
	ready := make(chan bool, 1)
	go descend(200, ready)
	<-ready
	buffer := make([]byte, 1<<16)
	println(string(buffer[:runtime.Stack(buffer, true)]))

	// CHECK: 10
	println(runtime.Stack(buffer[:10], false))

	// CHECK:     fatal error: all goroutines are asleep - deadlock!
	// CHECK:     goroutine 1 [chan receive]:
	// CHECK:     goroutine {{[0-9]+}} [select (no cases)]:
	// NONE:      fatal error
	// NONE-NEXT: exit status 2
	<-ready
}
