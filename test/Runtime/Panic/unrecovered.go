// RUN: check-run --print %s | FileCheck %s --match-full-lines

package main

type failure struct{}

func (failure) Error() string { return "two\nlines" }

// CHECK:      panic: first [recovered, repanicked]
// CHECK-NEXT: panic: 2 [recovered]
// CHECK-NEXT: panic: two
// CHECK-NEXT: lines
// CHECK-EMPTY:
// CHECK-NEXT: goroutine {{[0-9]+}} [running]:
func work() {
	defer func() {
		recover()
		// CHECK-NEXT: main.work.func1()
		// CHECK-NEXT: {{.*}}/unrecovered.go:[[#@LINE+1]] +0x{{.*}}
		panic(failure{})
	}()
	// CHECK-NEXT: panic({{.*}})
	defer func() { panic(2) }()
	defer func() { panic(recover()) }()
	// CHECK:      main.work()
	// CHECK-NEXT: {{.*}}/unrecovered.go:[[#@LINE+1]] +0x{{.*}}
	panic("first")
}

func main() {
	// CHECK-NEXT: created by main.main in goroutine 1
	// CHECK-NEXT: {{.*}}/unrecovered.go:[[#@LINE+1]] +0x{{.*}}
	go work()
	select {}
}

// CHECK-NEXT: exit status 2
