// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.plain(
// CHECK:         go.alloc "i"
// CHECK:         go.for "[[LOOP:.+]]" while {
// CHECK:           go.condition
// CHECK:         } do {
// CHECK:           go.continue "[[LOOP]]"
// CHECK:         } post {
func plain(n int) {
	for i := 0; i < n; i++ {
		continue
	}
}

// CHECK-LABEL: go.func @main.freshVariables(
// CHECK:         go.for "{{.+}}" do {
// CHECK:           go.alloc "i"
// CHECK:           go.block "[[ITERATION:.+]]" {
// CHECK:             go.break "[[ITERATION]]"
func freshVariables(keep func(*int)) {
	for i := 0; i < 3; i++ {
		keep(&i)
		continue
	}
}

// CHECK-LABEL: go.func @main.ranges(
// CHECK:         go.string.decode
// CHECK:         go.map.range
// CHECK:         go.map.more
// CHECK:         go.map.entry
// CHECK:         go.map.next
// CHECK:         go.chan.recv
// CHECK-NOT:     go.nil_check
// CHECK:         go.return
func ranges(s string, m map[int]int, c chan int, p *[3]int) {
	for range s {
	}
	for range m {
	}
	for range c {
	}
	for range *p {
	}
}
