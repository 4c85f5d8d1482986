// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

import (
	"math"
	"math/bits"
	"runtime"
	"sync/atomic"
)

// CHECK-LABEL: go.func @main.use(
// CHECK-NOT:     go.call
// CHECK:         go.atomic.update add
// CHECK-NEXT:    go.add
// CHECK:         go.atomic.cas
// CHECK:         go.intrinsic sqrt
// CHECK:         go.intrinsic leading_zeros({{.*}}) : (uint16) -> uint16
// CHECK:         go.keep_alive %{{.+}} : *int32
// CHECK-NOT:     go.call
// CHECK:         go.return
func use(p *int32, f float64, n uint16) {
	println(atomic.AddInt32(p, 1), atomic.CompareAndSwapInt32(p, 1, 2), math.Sqrt(f), bits.Len16(n))
	runtime.KeepAlive(p)
}
