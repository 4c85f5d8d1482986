// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s
// RUN: env GOARCH=arm64 go-translate --import-go %s | FileCheck %s --check-prefix=FUSED

package main

// CHECK-LABEL: go.func @main.concatenate(
// CHECK:         go.string.concat %{{[a-z_0-9]+}}, %{{[a-z_0-9]+}}, %{{[a-z_0-9]+}} : string
// CHECK-NOT:     go.string.concat
func concatenate(a, b string) string { return a + ("-" + b) }

// CHECK-LABEL: go.func @main.compareMixed(
// CHECK-NOT:     go.iface.make
// CHECK:         go.iface.is {{.*}} is int
// CHECK:         go.iface.value
// CHECK-NEXT:    go.cmp eq
func compareMixed(a any, n int) bool { return n == a }

// CHECK-LABEL: go.func @main.shortCircuit(
// CHECK:         go.if %{{.+}} -> bool {
// CHECK:           go.nil_check
// CHECK:         } else {
// CHECK-NEXT:      go.constant false
func shortCircuit(p *bool) bool { return p != nil && *p }

// FUSED-LABEL: go.func @main.fusable(
// FUSED:         go.intrinsic fma
func fusable(x, y, z float64) float64 { return x*y + z }

// FUSED-LABEL: go.func @main.rounded(
// FUSED-NOT:     go.intrinsic
// FUSED:         go.return
func rounded(x, y, z float64) float64 { return float64(x*y) + z }
