// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s
// RUN: go-translate --import-go %s | FileCheck %s --check-prefix=UNUSED

package main

import "cmp"

type Stack[T any] []T

func (s Stack[T]) Top() T { return s[len(s)-1] }
func (s Stack[T]) Spare() {}

// An imported generic function is translated from its source.
// CHECK-DAG: go.func shared @"cmp.Less[string]"({{.*}}display_name = "cmp.Less[...]"
// CHECK-DAG: go.func shared @"main.Stack[string].Top"({{.*}}display_name = "main.Stack[...].Top"
// UNUSED-NOT: main.Stack[string].Spare
func less(s Stack[string]) bool { return cmp.Less(s.Top(), "") }

// Reflection can reach every method of a type inside an interface.
// CHECK-DAG: go.method_set retained @"main.Stack[int]"
// CHECK-DAG: go.func shared @"main.Stack[int].Spare"(
func box() any { return map[string]func(Stack[int]){} }
