// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-LABEL: go.func @main.communicate(
// CHECK:         go.chan.make
// CHECK:         go.go
// CHECK:         go.chan.send
// CHECK:         %[[INDEX:[a-z]+]], %{{.+}} = go.select
// CHECK-NEXT:      case send
// CHECK-NEXT:      case recv
// CHECK-NEXT:      default
// CHECK:         go.switch "{{.+}}" %[[INDEX]] : int
// CHECK-NEXT:    case 0 {
// CHECK:         default {
// CHECK:         case 1 {
// CHECK:         go.chan.close
func communicate(work func(chan int)) {
	c := make(chan int)
	go work(c)
	c <- 1
	select {
	case c <- 2:
	default:
	case v, ok := <-c:
		println(v, ok)
	}
	close(c)
}
