// Long copies go to the C library, never to a loop over bytes.

// RUN: env GOARCH=amd64 gomlir compile -S -o - %s | FileCheck %s
// RUN: env GOARCH=arm64 gomlir compile -S -o - %s | FileCheck %s
// RUN: env GOARCH=riscv64 gomlir compile -S -o - %s | FileCheck %s

package memory

// CHECK-LABEL: memory.Copy:
// CHECK:         {{(callq?|bl) +}}memmove
func Copy(to, from []byte) { copy(to, from) }

// CHECK-LABEL: memory.Clear:
// CHECK:         {{(callq?|bl) +}}memset
func Clear(words []int) { clear(words) }

// CHECK-LABEL: memory.Zero:
// CHECK:         {{(callq?|bl) +}}memset
func Zero(page *[4096]byte) { *page = [4096]byte{} }
