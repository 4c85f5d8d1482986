// A long type switch jumps on the hash of the type.

// RUN: gomlir build -emit=gort %s | FileCheck %s
// RUN: check-run -verify %s
// RUN: check-run -O0 %s

package main

type named interface{ name() string }

type kind[T any] struct{}

func (kind[T]) name() string { return "kind" }

// CHECK-LABEL: go.func @main.classify(
// CHECK:         gossa.load invariant {{.*}} : i32
// CHECK:         cf.switch
// CHECK:         go.return
//
//go:noinline
func classify(value any) int {
	switch value.(type) {
	case int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64:
		return 1
	case kind[int]:
		return 2
	case string, []byte, *int, func(), chan int, map[int]int, [1]int, struct{}:
		return 3
	case named:
		return 4
	case kind[bool], float32, float64, complex64, complex128, bool:
		return 5
	case nil:
		return 6
	}
	return 0
}

// The first of equal cases is chosen.
//
//go:noinline
func choose[T any](value named) int {
	switch value.(type) {
	case kind[int]:
		return 1
	case kind[T]:
		return 2
	case kind[int8], kind[int16], kind[int32], kind[string]:
		return 3
	}
	return 0
}

func main() {
	for _, value := range []any{
		1, int8(1), int16(1), int32(1), int64(1), uint(1), uint8(1), uint16(1), uint32(1), uint64(1), kind[int]{},
		"", []byte{}, new(int), main, make(chan int), map[int]int{}, [1]int{}, struct{}{}, kind[bool]{},
		float32(1), 1.0, complex64(1), 1i, true, nil, uintptr(1), [2]int{},
	} {
		print(classify(value))
	}
	println()
	// These itabs are made at run time.
	for _, value := range []any{kind[int]{}, kind[int8]{}, kind[string]{}, kind[bool]{}, nil} {
		asNamed, _ := value.(named)
		println(choose[int](asNamed), choose[string](asNamed), choose[bool](asNamed))
	}
}
