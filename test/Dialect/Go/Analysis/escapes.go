// RUN: go-translate --import-go %s > %t
// RUN: go-opt %t --go-print-escapes -o %t.after 2>&1 | FileCheck %s
// RUN: go-opt %t | diff - %t.after

package main

var kept *int

// CHECK-LABEL: {{^}}main.keep{{$}}
// CHECK-NEXT: parameter 0 leaks to the heap
func keep(p *int) { kept = p }

// CHECK-NEXT: {{^}}main.second{{$}}
// CHECK-NEXT: parameter 1 leaks to result 0
func second(p, q *int) *int { return q }

// CHECK-NEXT: {{^}}main.main{{$}}
// CHECK-NEXT: go.alloc far at escapes.go:[[#@LINE+3]]:{{.*}} escapes
// CHECK-NOT: escapes{{$}}
func main() {
	var near, far int
	keep(second(&near, &far))
	_ = make([]int, 4)
}
