// -gcflags=-m says what the optimisers did, also if the package is cached.

// RUN: cd %S && gomlir build -o %t explain.go
// RUN: gomlir build -gcflags=-m -o %t explain.go 2>&1 | FileCheck %s
// RUN: gomlir compile -gcflags -m -c -o %t.o explain.go 2>&1 | FileCheck %s
// RUN: gomlir build -gcflags=errors=-m -o %t explain.go 2>&1 | count 0
// RUN: not gomlir build -gcflags='-m -d=ssa' explain.go 2>&1 | grep -e '-d=ssa is not supported'

package main

var kept *int

func twice(n int) int { return 2 * n }

//go:noinline
func Escapes(c chan *int, text []byte, table map[string]int) *int {
	// CHECK: explain.go:[[#@LINE+1]]:{{[0-9]+}}: moved to heap: result: it is returned
	result := table[string(text)]
	// CHECK: :[[#@LINE-1]]:{{[0-9]+}}: conversion to string makes no copy
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: moved to heap: stored: it is stored in a package-level variable at line [[#@LINE+2]]
	stored := 1
	kept = &stored
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: new variable escapes to heap: it is sent on a channel at line [[#@LINE+1]]
	c <- new(int)
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: make of slice does not escape
	small := make([]int, 8)
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: make of slice escapes to heap: it is too large for the stack
	large := make([]int, 1<<20)
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: inlining call to main.twice
	result = twice(result)
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: bounds check remains
	large[result] = small[result&7]
	return &result
}

//go:noinline
func Loops(a, b []int32, weights []float64) (sum float64) {
	// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: loop vectorised, 4 elements at a time
	for i := range a {
		// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: bounds check moved before the loop
		a[i] += b[i]
	}
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: loop stays scalar: its floating-point operations must keep their order
	for _, weight := range weights {
		sum += weight
	}
	// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: loop stays scalar: it makes a call
	for _, value := range a {
		println(value)
	}
	return sum
}

func main() {}
