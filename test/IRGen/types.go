// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

// CHECK-DAG: go.type @main.List = struct{next: *@main.List}
type List struct{ next *List }

// CHECK-DAG: go.type @"main.Box[map[string]main.List]" = struct{
// CHECK-DAG: go.type @"main.Box[struct { main.x uint8 \22k:\\\22\\x40\\\22\22 }]"
type Box[T any] struct{ value T }

var (
	_ = Box[map[string]List]{}
	a Box[map[string]List]
	b Box[struct {
		x byte `k:"@"`
	}]
)

// Local types of one name differ in their symbols alone.
// CHECK-DAG: go.type @"main.T\C2\B72" as "main.T" = int
// CHECK-DAG: go.type @"main.T\C2\B73" as "main.T" = string
func first() any  { type T int; return T(0) }
func second() any { type T string; return T("") }

// CHECK-DAG: go.type @"main.T[float32]\C2\B71" as "main.T[float32]"
func generic[P any]() any { type T []P; return T{} }

var c = generic[float32]
