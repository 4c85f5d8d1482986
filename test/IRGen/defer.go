// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.deferring(
// CHECK:         %[[RESULT:.+]] = go.alloc "n"
// CHECK:         go.defer.scope "[[SCOPE:.+]]" %{{.+}} keeps %[[RESULT]]
// CHECK:           go.closure @main.deferring.deferwrap1
// CHECK:           go.nil_check {{.*}} @error
// CHECK:           go.closure @main.deferring.deferwrap2
// CHECK:           go.store %{{.+}}, %[[RESULT]]
// CHECK-NEXT:      go.break "[[SCOPE]]"
// CHECK:         go.load %[[RESULT]]
// CHECK-LABEL: go.func internal @main.deferring.deferwrap1(
// CHECK-SAME:    wrapper
// CHECK-NEXT:    go.chan.close
func deferring(c chan int, e error) (n int) {
	defer close(c)
	defer e.Error()
	return 1
}
