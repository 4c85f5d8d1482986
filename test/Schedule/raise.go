// RUN: go-translate --import-go %s | go-opt --go-optimize --go-to-gossa > %t.mlir
// RUN: go-opt %t.mlir --go-raise-loops --mlir-print-debuginfo=false 2> %t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t.remarks

package p

// CHECK-LABEL: gossa.func @{{.*}}Flat
// CHECK:         func.call @{{.*}}Flat.nest
// CHECK:         gossa.check_bounds
// CHECK:       func.func private @{{.*}}Flat.nest
// CHECK:         %[[C:.*]] = builtin.unrealized_conversion_cast {{.*}} to memref<?x?xf64> {go.name = "c"}
// CHECK:         affine.for %[[I:.*]] = 0 to
// CHECK-NEXT:      affine.for %[[J:.*]] = 0 to
// CHECK:             affine.store %{{.*}}, %[[C]][%[[I]], %[[J]]]
// CHECK-NEXT:      } {go.name = "j"}
// CHECK-NEXT:    } {go.name = "i"}
func Flat(c []float64, n int) {
	for i := 0; i < n; i++ {
		for j := 0; j < n; j++ {
			c[i*n+j] = 1
		}
	}
}

// CHECK: func.func private @{{.*}}Falling.nest
// CHECK:   affine.store {{.*}}[%{{.*}} * -2 + symbol(%{{.*}})]
func Falling(a []int32, from int) {
	for i := from; i >= 0; i -= 2 {
		a[i] = 7
	}
}

type Matrix struct{ data []float64 }

// The guard loads the slice, and proves that the loop does not overwrite it.
// CHECK: func.func private @{{.*}}Double.nest
func (m *Matrix) Double() {
	for i := 0; i < len(m.data); i++ {
		m.data[i] *= 2
	}
}

func Early(a []int) {
	for i := range a {
		// WHY: raise.go:[[@LINE+1]]:{{.*}} cannot raise the loop: it can end early
		if a[i] == 0 {
			break
		}
		a[i]++
	}
}

func Calls(a []int, f func() int) {
	for i := range a {
		// WHY: raise.go:[[@LINE+1]]:{{.*}} cannot raise the loop: it calls a function
		a[i] = f()
	}
}

func Indirect(a, index []int) {
	for _, i := range index {
		// WHY: raise.go:[[@LINE+1]]:{{.*}} an index is not a sum of multiples of the counters
		a[i]++
	}
}

func Rows(a [][]int, n int) {
	for i := range n {
		// WHY: raise.go:[[@LINE+1]]:{{.*}} it loads another slice or pointer in each iteration
		a[i][0]++
	}
}

func Pointers(a []*int, p *int) {
	for i := range a {
		// WHY: raise.go:[[@LINE+1]]:{{.*}} it stores a pointer
		a[i] = p
	}
}
