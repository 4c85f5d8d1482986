// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

func compute(int) int

// CHECK-LABEL: go.func @main.init()
// CHECK:         go.address_of @main.first
// CHECK:         go.address_of @main.second
// CHECK:         go.call @main.init.0()
// CHECK-NEXT:    go.call @main.init.1()
var (
	second = compute(first)
	first  = compute(0)
)

func init() {}
func init() {}
