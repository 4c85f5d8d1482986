// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.find(
// CHECK:         %[[FRAME:.+]] = go.defer.frame
// CHECK:         go.defer.scope "[[SCOPE:.+]]" %[[FRAME]]
// CHECK:         go.closure @"main.find-range1"(%{{.+}}, %[[FRAME]], %{{.+}} :
// CHECK:         go.call_indirect
// CHECK:         go.switch
// CHECK-NEXT:    case 2 {
// CHECK:           go.panic.range
// CHECK:         case -1 {
// CHECK:           go.break "[[SCOPE]]"
// CHECK-LABEL: go.func internal @"main.find-range1"(
// CHECK-SAME:    %[[OUTER:[a-z0-9]+]]: frame
// CHECK:         go.panic.range
// CHECK:         go.defer %[[OUTER]]
func find(all func(func(int) bool), done func()) int {
	for n := range all {
		defer done()
		if n > 0 {
			return n
		}
	}
	return 0
}
