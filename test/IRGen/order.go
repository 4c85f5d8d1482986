// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

func change(p *int) int

// CHECK-LABEL: go.func @main.callsComeFirst(
// CHECK:         %[[X:.+]] = go.alloc "x"
// CHECK:         %[[CALL:.+]] = go.call @main.change(%[[X]])
// CHECK-NEXT:    %[[VALUE:.+]] = go.load %[[X]]
// CHECK-NEXT:    go.return %[[VALUE]], %[[CALL]]
func callsComeFirst(x int) (int, int) { return x, change(&x) }

// CHECK-LABEL: go.func @main.panicsComeLast(
// CHECK-NOT:     go.index_addr
// CHECK:         go.nil_check
// CHECK-NEXT:    go.store
// CHECK-NEXT:    go.index_addr
// CHECK-NEXT:    go.store
func panicsComeLast(p *int, s []int, i int) { *p, s[i] = 1, 2 }
