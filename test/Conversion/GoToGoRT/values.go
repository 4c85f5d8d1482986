// Each op of maps, slices, strings and interfaces reaches the entry point that suits it.
// RUN: go-translate --import-go %s | go-opt --go-flatten --go-promote --go-to-gort | FileCheck %s

package p

type point struct{ x, y int32 }

// CHECK-LABEL: @p.Maps(
// CHECK: gort.map_lookup_string
// CHECK: gort.map_assign64
// CHECK: gort.map_assign_pointer
// CHECK: gort.map_delete %
func Maps(a map[string]int, b map[point]int, c map[*int]int, d map[float64]int) {
	b[point{}] = a["key"]
	c[nil] = 1
	delete(d, 0)
}

// Elements above 128 bytes are indirect, which only the general entry points know.
// CHECK-LABEL: @p.LargeElement(
// CHECK: gort.map_lookup %
// CHECK: gossa.zeros 2048
func LargeElement(m map[int][2048]byte) byte { return m[1][0] }

// CHECK-LABEL: @p.Append(
// CHECK: cf.cond_br {{.*}} weights([1, 100])
// CHECK: gort.grow_slice
func Append(s []int) []int { return append(s, 1, 2) }

// CHECK-LABEL: @p.Make(
// CHECK: gort.panic_make_slice
// CHECK: gossa.address_of @"go:shape.16.8.02"
// CHECK-NEXT: gort.new
func Make(n int) []any { return make([]any, n) }

// CHECK-LABEL: @p.Strings(
// CHECK: gort.bytes_to_string
// CHECK: gort.string_concat
// CHECK: gort.string_compare
func Strings(b []byte, s string) bool { return string(b)+s < s }

// CHECK-LABEL: @p.BoxConstant(
// CHECK-NOT: gort.new
// CHECK: gossa.address_of @"go:constant.
func BoxConstant() any { return 1000 }

// CHECK-LABEL: @p.BoxInteger(
// CHECK: gossa.address_of @runtime.staticuint64s
// CHECK: gort.new
func BoxInteger(n int) any { return n }

// CHECK-LABEL: @p.BoxString(
// CHECK: gossa.address_of @runtime.zeroVal
// CHECK: gort.new
func BoxString(s string) any { return s }

// CHECK-LABEL: @p.Assert(
// CHECK: gort.find_itab
// CHECK: gort.panic_type_assert
func Assert(x any) error { return x.(error) }
