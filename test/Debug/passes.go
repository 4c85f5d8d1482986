// RUN: go-translate --import-go %s | not grep 'go\.debug'
// RUN: go-translate --import-go -g %s | go-opt --go-optimize --mlir-print-debuginfo=false | FileCheck %s
// RUN: go-translate --import-go --pin-variables %s | go-opt --go-optimize=level=0 --mlir-print-debuginfo=false \
// RUN:   | FileCheck %s --check-prefix=PINNED

package p

// CHECK-LABEL: go.func @p.total(
// CHECK:       go.debug <"n" in "p.total" parameter 1> : int = %{{.*}} : int
// CHECK:       go.debug <"sum" in "p.total" scope {{\[}}[[@LINE+8]], 10, [[@LINE+13]], 1]> : int = %{{.*}} : int
// CHECK:       %[[NEXT:.*]] = go.add
// CHECK-NEXT:  go.debug <"sum" {{.*}} = %[[NEXT]] : int
//
// PINNED-LABEL: go.func @p.total(
// PINNED:       %[[SUM:.*]] = go.alloc "sum" stack
// PINNED:       go.debug pinned address <"sum" {{.*}} = %[[SUM]] : *int
func total(n int) int {
	sum := 0
	for i := range n {
		sum += i
	}
	return sum
}

type pair struct{ a, b int }

// A struct is followed a field at a time, and what only a debugger wants is not computed.
//
// CHECK-LABEL: go.func @p.fields(
// CHECK-NOT:   go.mul
// CHECK:       go.debug <"v" {{.*}} fields [0] : @p.pair = %n : int
// CHECK-NEXT:  go.debug <"unused" {{.*}} : int{{$}}
// CHECK-NOT:   go.mul
// CHECK:       go.debug <"v" {{.*}} fields [0] : @p.pair = %{{.*}} : int
// CHECK-NEXT:  go.return
func fields(n int) int {
	v := pair{n, 2}
	unused := n * 3
	_ = unused
	v.a++
	return v.a
}

// A pointer that is described neither makes its variable escape nor keeps it in memory.
//
// CHECK-LABEL: go.func @p.pointer(
// CHECK-NOT:   go.alloc
// CHECK:       go.debug <"p" {{.*}} : *int{{$}}
func pointer(n int) int {
	p := &n
	*p++
	return n
}
