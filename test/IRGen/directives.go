// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

// Not vetted: the functions without bodies are defined nowhere.

package main

import "unsafe"

// CHECK-DAG: go.func @main.now() -> int64 attributes {link_name = "runtime.nanotime"}
//
//go:linkname now runtime.nanotime
func now() int64

// CHECK-DAG: go.global retained @main.zeros : {{.*}}link_name = "runtime.zeroVal"
//
//go:linkname zeros runtime.zeroVal
var zeros [1024]byte

// CHECK-DAG: go.func @main.system(uintptr) attributes {noescape}
//
//go:noescape
func system(uintptr)

// CHECK-LABEL: go.func @main.call(
// CHECK-SAME:    noinline, nosplit
// CHECK:         %[[POINTER:.+]] = go.convert {{.*}} to unsafe.Pointer
// CHECK:         go.call @main.system
// CHECK-NEXT:    go.keep_alive %[[POINTER]]
//
//go:noinline
//go:nosplit
func call(p *int) { system(uintptr(unsafe.Pointer(p))) }
