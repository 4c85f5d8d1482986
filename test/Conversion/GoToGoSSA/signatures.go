// RUN: env GOARCH=amd64 go-translate --import-go %s | go-opt --go-to-gossa --mlir-print-debuginfo=false \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AMD64
// RUN: env GOARCH=riscv64 go-translate --import-go %s | go-opt --go-to-gossa --mlir-print-debuginfo=false \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RISCV64

package p

// CHECK: gossa.func @p.Flat(%{{.*}}: !gossa.ptr, %{{.*}}: i64 {gossa.bits = 62 : i64}, %{{.*}}: f32, %{{.*}}: f32, %{{.*}}: i8) -> i1
func Flat(string, struct{}, complex64, [1]uint8) bool { return true }

// CHECK: gossa.func @p.InMemory(%{{.*}}: !gossa.ptr {gossa.lent}, %{{.*}}: !gossa.ptr {gossa.lent}) {
func InMemory(a [2]int) [2]int { return a }

// AMD64: gossa.func @p.Slice() -> (!gossa.ptr, i64, i64)
// RISCV64: gossa.func @p.Slice(%{{.*}}: !gossa.ptr {gossa.lent}) {
func Slice() []int { return nil }

// CHECK: gossa.func {{.*}}@p.Adder.func1(%{{.*}}: i64, %[[SELF:.*]]: !gossa.ptr) -> i64 attributes {closure
// CHECK: gossa.field %[[SELF]] + 8
func Adder(x int) func(int) int { return func(y int) int { return x + y } }
