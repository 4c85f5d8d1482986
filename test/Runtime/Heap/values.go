// RUN: check-run %s

// The capacities that append chooses, conversions of strings, and the texts of
// the runtime's errors.
package main

import "unsafe"

var sink any

func capacities[T any]() {
	var s []T
	for len(s) < 5000 {
		var zero T
		s = append(s[:cap(s)], zero)
		sink = s
		print(cap(s), " ")
	}
	println("...")
}

func report(f func()) {
	defer func() { println(recover().(error).Error()) }()
	f()
}

type closer interface{ Close() }

func main() {
	capacities[byte]()
	capacities[*int]()
	capacities[[3]string]()

	for _, r := range []rune("aé世😀\xff\xed\xa0\x80\xc0\x80\xe4\xb8") {
		print(r, " ")
	}
	println(string([]rune{'a', 'é', '世', '😀', -1, 0xd800, 0x110000}))

	minus, s := -1, []int{1}
	sink = 1
	report(func() { _ = s[minus] })
	report(func() { _ = s[:2-minus] })
	report(func() { _ = [2]int(s) })
	report(func() { sink = make([]int, minus) })
	report(func() { sink = make([]int, 1, minus+1) })
	report(func() { _ = sink.(string) })
	report(func() { _ = sink.(closer) })
	report(func() { _ = map[any]int{s: 1} })
	report(func() { _ = any(s) == any(s) })
	report(func() { sink = unsafe.Slice((*int)(nil), -minus) })
}
