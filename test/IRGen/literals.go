// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

type Point struct{ x, y int }

// CHECK-LABEL: go.func @main.small(
// CHECK:         go.struct({{.*}}) : @main.Point
func small(y int) Point { return Point{y: y} }

// CHECK-LABEL: go.func @main.long(
// CHECK:         go.address_of @[[TABLE:.+]] :
// CHECK:         go.constant 8
// CHECK-NEXT:    go.index_addr
// CHECK-NOT:     go.index_addr
// CHECK:       go.global internal @[[TABLE]] : [9]int16 = array<i16: 1, 2, 3, 4, 5, 6, 7, 8, 0> {constant
func long(n int16) []int16 { return []int16{1, 2, 3, 4, 5, 6, 7, 8, n} }

// CHECK-LABEL: go.func @main.longMap(
// CHECK:         go.for
// CHECK:         go.map.slot
// CHECK-NOT:     go.map.slot
// CHECK:         go.return
func longMap() map[int]bool {
	return map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true, 8: true}
}
