// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.integers(
// CHECK:         go.switch {{.*}} : int8
// CHECK-NEXT:    case -1, 2 {
// CHECK-NEXT:      go.fallthrough
// CHECK:         default {
// CHECK:         case 3 {
func integers(n int8) {
	switch n {
	case -1, 2:
		fallthrough
	default:
	case 3:
	}
}

// CHECK-LABEL: go.func @main.strings(
// CHECK:         %[[CLAUSE:.+]] = go.block
// CHECK:           %[[LENGTH:.+]] = go.len
// CHECK:           go.switch "{{.+}}" %[[LENGTH]] : int
// CHECK-NEXT:      case 2 {
// CHECK:             go.string.index
// CHECK:           case 3 {
// CHECK:         go.switch "{{.+}}" %[[CLAUSE]]
func strings(s string) {
	switch s {
	case "if", "in", "is":
	case "for":
	}
}

// CHECK-LABEL: go.func @main.types(
// CHECK:         go.is_nil
// CHECK:         go.iface.is {{.*}} is int
// CHECK:         go.switch
// CHECK:           go.alloc "v" : *any
// CHECK:           go.iface.value
func types(a any) {
	switch v := a.(type) {
	case nil:
	case int:
		println(v)
	}
}
