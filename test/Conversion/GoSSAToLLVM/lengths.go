// LLVM knows that a length is neither negative nor near the largest int.
// RUN: gomlir compile -S -emit-llvm -o - %s | FileCheck %s
// RUN: go-translate --import-go %s | go-opt --go-to-llvm | go-translate --mlir-to-llvmir | FileCheck %s --check-prefix=TEXT
// RUN: check-run %s

package main

type stack struct{ items []int }

// CHECK-LABEL: @main.sumFromOne(
// CHECK-NOT: gort_panic_bounds
// CHECK: {{^}}}
// TEXT: load i64, {{.*}} !range
func sumFromOne(s *stack) (sum int) {
	items := s.items
	for i := 1; i <= len(items); i++ {
		sum += items[i-1]
	}
	return sum
}

//go:noinline
func isHuge(s []struct{}) bool { return len(s) > 1<<62 }

func main() {
	if sumFromOne(&stack{[]int{1, 2, 3}}) != 6 || !isHuge(make([]struct{}, 1<<63-1)) {
		panic("wrong")
	}
}
