// RUN: check-run %s
// RUN: check-run %s -O0

// Generic code whose meaning depends on the type arguments.
package main

import "unsafe"

type Namer interface{ Name() string }
type Plain int
type Wrapped struct{ Namer }

func (Plain) Name() string { return "plain" }

func names[T Namer](t T) (string, string, string) {
	bound := t.Name
	return t.Name(), bound(), T.Name(t)
}

func half[T int | float32 | complex128](t T) T { return t / T(2) }

func at[T string | []byte | [2]byte](t T) (byte, int, uintptr) {
	return t[1], len(t), unsafe.Sizeof(t)
}

func kind[T any](a any) string {
	switch a.(type) {
	case T:
		return "T"
	case int:
		return "int"
	}
	return "other"
}

func local[T any]() any {
	type L struct{}
	return L{}
}

func main() {
	println(names(Plain(0)))
	println(names(new(Plain)))
	println(names[Namer](Wrapped{Plain(0)}))
	println(half(3), half(float32(3)) == 1.5, half(3i) == 1.5i)
	println(at("abc"))
	println(at([2]byte{1, 2}))
	println(kind[int](1), kind[string](1), kind[any](nil))
	println(local[int]() == local[int](), local[int]() == local[uint]())
}
