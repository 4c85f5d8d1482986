// Values have the names of Go's variables and fields, and positions show.

// RUN: go-translate --import-go %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: go-opt %t.mlir | diff %t.mlir -
// RUN: go-opt %t.mlir --go-optimize | FileCheck %s --check-prefix=FLAT

package main

type item struct{ weight int }

// CHECK-LABEL: go.func @main.weigh(%items: []@main.item, %arg0: int, %arg1: int) -> int
// CHECK:         %total.addr = go.alloc "total" : *int loc(#value_names_[[#@LINE+5]]_8)
// CHECK:         %weight.addr = go.field_addr %it.addr[weight] : *@main.item
// CHECK:         %weight = go.load %weight.addr
// FLAT:        ^bb1(%total: !go.int loc("total"),
func weigh(items []item, arg7, größe int) int {
	total := arg7 + größe
	for _, it := range items {
		total += it.weight
	}
	return total
}

// CHECK-LABEL: go.func internal @main.main.func1(%n: int) captures(%sum: *int)
func main() {
	sum := 0
	func(n int) { sum += n }(1)
}
