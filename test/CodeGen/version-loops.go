// A loop whose checks can be made first loses them. Otherwise it runs as it was written.

// RUN: gomlir compile -verify -S -emit-llvm -o - %s | FileCheck %s
// RUN: check-run -verify %s
// RUN: check-run -disable-pass=go-version-loops %s
// RUN: gomlir compile -S -emit-llvm -disable-pass=go-version-loops -o - %s | not grep go.loop.fallback

package main

import "unsafe"

// CHECK-LABEL: @main.add(
// CHECK:         add <2 x i64>
// CHECK:       {{^}}}
//
//go:noinline
func add(sum, a, b []int, n int) {
	for i := 0; i < n; i++ {
		sum[i] = a[i] + b[i+1]
	}
}

// The step is not constant, and may be negative.
//
// CHECK-LABEL: @main.column(
// CHECK:       {{^[^ ]*}}checked:
// CHECK:       {{^}}}
//
//go:noinline
func column(a []int, first, step, n int) (sum int) {
	for i := range n {
		sum += a[first+i*step]
	}
	return sum
}

type grid struct {
	cells []int
	width int
}

// For all that LLVM knows, each store changes g.
//
// CHECK-LABEL: @"main.(*grid).scale"(
// CHECK:         shl <2 x i64>
// CHECK:       {{^}}}
//
//go:noinline
func (g *grid) scale(row int) {
	for x := 0; x < g.width; x++ {
		g.cells[row*g.width+x] *= 2
	}
}

// CHECK-LABEL: @main.addRow(
// CHECK:         add <2 x i64>
// CHECK:       {{^}}}
//
//go:noinline
func addRow(rows [][]int, to, from, n int) {
	for j := range n {
		rows[to][j] += rows[from][j]
	}
}

// The store goes anywhere within its slice.
//
// CHECK-LABEL: @"main.(*grid).count"(
// CHECK:       {{^[^ ]*}}checked:
// CHECK:       {{^}}}
//
//go:noinline
func (g *grid) count(values []int) {
	for _, value := range values {
		g.cells[value]++
	}
}

// The guard must not read through g where the loop would not.
//
//go:noinline
func find(keys []int, g *grid) int {
	for i, key := range keys {
		if key == 0 {
			return -1
		}
		if g.cells[i] == key {
			return i
		}
	}
	return -2
}

//go:noinline
func down(a []int, from, to int) {
	for i := from; i >= to; i-- {
		a[i] = a[i-1] + i
	}
}

func numbers(n int) []int {
	a := make([]int, n)
	for i := range a {
		a[i] = i + 1
	}
	return a
}

func try(name string, f func(), shown ...[]int) {
	defer func() {
		print(name, ":")
		if err := recover(); err != nil {
			print(" ", err.(error).Error())
		}
		for _, slice := range shown {
			for _, value := range slice {
				print(" ", value)
			}
		}
		println()
	}()
	f()
}

func main() {
	for _, n := range []int{-1, 0, 8, 9, 10, 11, 1 << 40} {
		sum := make([]int, 10)
		try("add", func() { add(sum, numbers(12), numbers(10), n) }, sum)
	}
	same := numbers(12)
	try("add in place", func() { add(same[1:], same, same, 11) }, same)

	for _, c := range [][3]int{{0, 3, 4}, {0, 3, 5}, {11, -2, 6}, {11, -2, 7}, {1, 1 << 62, 5}, {1, -1 << 63, 3}} {
		sum := make([]int, 1)
		try("column", func() { sum[0] = column(numbers(12), c[0], c[1], c[2]) }, sum)
	}

	for _, row := range []int{-1, 0, 1, 2} {
		g := &grid{numbers(15), 6}
		try("scale", func() { g.scale(row) }, g.cells)
	}
	// The third cell is the width, and so the loop gets longer.
	var words struct {
		g    grid
		rest [12]int
	}
	words.g = grid{unsafe.Slice(&words.g.width, 13), 3}
	copy(words.rest[:], numbers(12))
	try("scale itself", func() { words.g.scale(0) }, words.g.cells)
	// The only cell is the length.
	words.g.cells = unsafe.Slice((*int)(unsafe.Add(unsafe.Pointer(&words.g), 8)), 1)
	try("count itself", func() { words.g.count([]int{0, 0, 2, 0, 0, 0, 9}) })

	rows := [][]int{numbers(9), numbers(9), numbers(7), nil}
	for _, c := range [][3]int{{0, 1, 9}, {0, 0, 9}, {0, 2, 9}, {2, 0, 9}, {0, 3, 9}, {4, 0, 9}, {0, 1 << 40, 9}, {9, 9, 0}} {
		try("addRow", func() { addRow(rows, c[0], c[1], c[2]) }, rows[0], rows[2])
	}

	g := &grid{cells: make([]int, 4)}
	try("count", func() { g.count([]int{1, 1, 3, 0, 2, 1, 4, 1}) }, g.cells)
	try("find", func() { println(find([]int{0, 1, 2, 3, 4, 5}, nil)) })
	try("find", func() { println(find(numbers(8), nil)) })
	try("find", func() { println(find([]int{9, 9, 1, 9, 9, 9, 9}, g)) })
	try("find", func() { println(find([]int{9, 9, 9, 9, 9, 9, 9}, g)) })
	for _, c := range [][2]int{{8, 1}, {8, 0}, {9, 1}} {
		a := numbers(9)
		try("down", func() { down(a, c[0], c[1]) }, a)
	}
}
