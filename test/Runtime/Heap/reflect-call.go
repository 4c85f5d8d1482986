// RUN: check-run %s
// RUN: check-run %s --arch=arm64
// RUN: check-run %s --arch=riscv64

// Values cross between reflect and compiled code in every kind of register and
// stack slot, in both directions.
package main

import "reflect"

type mixed struct {
	a int8
	b float32
	c string
	_ struct{}
	d [1]uint32
}

type large struct{ a [3]int }

type octet struct{ a, b, c, d, e, f, g, h int }

type floats struct {
	a, b, c complex128
	d       complex64
}

func check(ok bool, what string) {
	if !ok {
		panic(what)
	}
}

// relay returns a function that reaches f through MakeFunc and Call.
func relay[F any](f F) F {
	target := reflect.ValueOf(f)
	return reflect.MakeFunc(target.Type(), target.Call).Interface().(F)
}

func echo[T comparable](value T) {
	check(relay(func(x T) T { return x })(value) == value, "one result")
	flag, y := relay(func(flag bool, x T) (bool, T) { return !flag, x })(true, value)
	check(!flag && y == value, "two results")

	crowded := func(_ octet, _ floats, x T, last float32) (T, float32) { return x, last }
	y, last := relay(crowded)(octet{}, floats{}, value, 2.5)
	check(y == value && last == 2.5, "arguments on the stack")
}

func (m mixed) Scale(x float64, l large) (float64, int) { return x * float64(m.b), l.a[2] }

func sumOctets(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t octet) int {
	return a.a + j.e + t.h
}

func descend(depth int, f func()) {
	f()
	if depth > 0 {
		descend(depth-1, f)
	}
}

func main() {
	echo(int8(-3))
	echo(uint16(0xfffe))
	echo(uint32(0xfffffffd))
	echo(float32(1.5))
	echo(2 + 3i)
	echo("text")
	echo[any](7)
	echo(struct{}{})
	echo(mixed{a: -1, b: 0.25, c: "c", d: [1]uint32{9}})
	echo(large{[3]int{1, 2, 3}})
	echo(octet{1, 2, 3, 4, 5, 6, 7, 8})
	echo(floats{1i, 2, 3i, 4 + 5i})

	scale := reflect.ValueOf(mixed{b: 2}).Method(0).Interface().(func(float64, large) (float64, int))
	x, n := scale(4, large{[3]int{0, 0, 6}})
	check(x == 8 && n == 6, "method value")

	// Many arguments must find room wherever in a segment the call is made.
	args := make([]reflect.Value, 20)
	for i := range args {
		args[i] = reflect.ValueOf(octet{a: 1, e: 10, h: 100})
	}
	descend(500, func() {
		check(reflect.ValueOf(sumOctets).Call(args)[0].Int() == 111, "long call")
	})
}
