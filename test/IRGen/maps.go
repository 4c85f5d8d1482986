// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.oneLookup(
// CHECK-NOT:     go.map.lookup
// CHECK:         go.map.slot
// CHECK:         go.add
// CHECK-NOT:     go.map.lookup
// CHECK:         go.map.slot
// CHECK:         go.append
func oneLookup(counts map[int]int, lists map[int][]int, k int) {
	counts[k]++
	lists[k] = append(lists[k], k)
}

// A division that panics must not have added the key.
// CHECK-LABEL: go.func @main.divide(
// CHECK:         go.map.lookup
// CHECK-NEXT:    go.div
// CHECK-NEXT:    go.map.slot
func divide(m map[int]int, n int) { m[0] /= n }
