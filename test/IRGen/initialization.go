// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

type Table struct {
	rows []uint16
	name any
	size int
}

func size() int

// CHECK-DAG: go.global @main.table : {{.*}} = @[[TABLE:[a-z.0-9]+]]
// CHECK-DAG: go.global @main.alias : {{.*}} = @[[TABLE]]
// CHECK-DAG: go.global internal @[[TABLE]] : {{.*}} = [@[[ROWS:[a-z.0-9]+]], #go.boxed<string, "t", []>]
// CHECK-DAG: go.global internal @[[ROWS]] : [2]uint16 = array<i16: 1, 2>
// CHECK-DAG: go.global @main.partial : {{.*}} = [#go.zero, #go.boxed<int, 7 : i64, []>]
// CHECK-DAG: go.global @main.late : {{.*}} = #go.zero
var (
	table   = &Table{rows: []uint16{1, 2}, name: "t"}
	alias   = table
	partial = Table{name: 7, size: size()}
	// The call may have changed table.
	late = table
)

func init() {}
