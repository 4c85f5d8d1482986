// What every generated program starts with. It imports no library, so it builds quickly at any level.
package main

import "unsafe"

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

type float interface{ ~float32 | ~float64 }

type hasher interface{ H() uint64 }

type pair[A, B any] struct {
	F0 A
	F1 B
}

var checksum, notes, panics uint64

func mix(h, x uint64) uint64 { return (h<<7 | h>>57 ^ x) * 0x9e3779b97f4a7c15 }

func note(x uint64) { checksum, notes = mix(checksum+1, x), notes+1 }

func report(seed int, run func()) {
	checksum, notes, panics = 0, 0, 0
	run()
	println("seed", seed, "checksum", checksum, "notes", notes, "panics", panics)
}

// catch does not note the value: which of two faults in one statement comes first is not specified.
func catch() {
	if recover() != nil {
		panics++
	}
}

func try(f func()) {
	defer catch()
	f()
}

func flag(b bool) uint64 { return pick[uint64](b, 1, 2) }

func text(s string) (h uint64) {
	for i, r := range s {
		h = mix(h+uint64(s[i]), uint64(r))
	}
	return h
}

// bits gives all NaNs one value.
func bits(x float64) uint64 { return pick(x != x, 1, *(*uint64)(unsafe.Pointer(&x))) }

// whole converts only what is in range.
func whole[T float](x T) int64 {
	if x > -1e18 && x < 1e18 {
		return int64(x)
	}
	return 0
}

func same[T any](x T) T { return x }

func pick[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}

func as[T any](x any) T {
	value, _ := x.(T)
	return value
}

func total[T integer | float](values ...T) (sum T) {
	for _, value := range values {
		sum += value
	}
	return sum
}

func wrap[T integer](i T, length int) int { return int(uint64(i) % uint64(max(length, 1))) }

func tail(s string) string { return s[max(0, len(s)-40):] }

func rest[T any](s []T) []T { return s[len(s)/2:] }

// clip drops spare capacity and bounds the length.
func clip[T any](s []T) []T { return s[max(0, len(s)-8):len(s):len(s)] }

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

// relay passes a value through another goroutine.
func relay[T any](x T) T {
	c, never := make(chan T), make(chan T)
	go func() { c <- x }()
	select {
	case y := <-c:
		return y
	case never <- x:
		panic("nobody receives")
	}
}

// A window holds slices of one array, for a kernel to work on.
type window[T integer] struct {
	a, b    []T
	rows    [][]T
	n, step int
}

// sweep calls a kernel with each list of two counts, three offsets and three lengths.
func sweep[T integer](kernel func(*window[T], []T, int, int, int) T, calls [][8]int) {
	array := make([]T, 128)
	for i := range array {
		array[i] = T(i * 37)
	}
	for _, c := range calls {
		a, b := array[1:][:c[5]], array[50:][:c[6]]
		w := &window[T]{a, b, [][]T{b, a}, c[0], c[2]}
		func() {
			defer func() {
				if err := recover(); err != nil {
					note(text(err.(error).Error()))
				}
			}()
			note(uint64(kernel(w, array[:c[7]], c[1], c[3], c[4])))
		}()
		for _, value := range array {
			note(uint64(value))
		}
	}
}
