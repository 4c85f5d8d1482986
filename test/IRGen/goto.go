// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// The second list of labels is inside the first, where y is in scope.
// CHECK-LABEL: go.func @main.jumps(
// CHECK:         go.labeled label "top" {
// CHECK:           go.alloc "y"
// CHECK:           go.labeled {
// CHECK:             go.goto "end"
// CHECK:             go.goto "top"
func jumps(x int) int {
top:
	y := x
	if y > 9 {
		goto end
	}
	x++
	goto top
end:
	return y
}

func missing()

// CHECK-LABEL: go.func @main.deadBranch(
// CHECK-NOT:     go.call
// CHECK:         go.return
func deadBranch(b bool) {
	const enabled = false
	if enabled && b {
		missing()
	}
}
