// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

type Stringer interface{ String() string }

// CHECK-LABEL: go.func @main.convert(
// CHECK:         go.string.from {{.*}} []uint8 to string
// CHECK:         go.string.to_slice {{.*}} to []int32
// CHECK:         go.slice.to_array {{.*}} to *[2]uint8
// CHECK:         go.convert {{.*}} float64 to int
// CHECK:         go.iface.convert
func convert(b []byte, s string, f float64, i Stringer) (string, []rune, [2]byte, int, any) {
	return string(b), []rune(s), [2]byte(b), int(f), i
}

// CHECK-LABEL: go.func @main.assert(
// CHECK:         go.iface.is
// CHECK:         go.iface.value
// CHECK:         go.iface.assert
func assert(a any) int {
	if n, ok := a.(int); ok {
		return n
	}
	return len(a.(string))
}
