// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.captures(
// CHECK:         go.closure @main.captures.func1(%{{.+}}, %{{.+}}, %{{.+}} : int, *int, *[100]int)
// CHECK-LABEL: go.func internal @main.captures.func1(
// CHECK:         go.closure @main.captures.func1.1(%{{.+}} : int)
func captures(settled, changing int, large [100]int) func() func() int {
	settled++
	f := func() func() int {
		println(settled, changing, large[0])
		return func() int { return settled }
	}
	changing++
	return f
}

// CHECK-LABEL: go.func @main.changedByLoop(
// CHECK:         go.closure {{.*}} : *int)
func changedByLoop(n int, keep func(func() int)) {
	for {
		n++
		keep(func() int { return n })
	}
}
