// RUN: check-run %s
// RUN: check-run %s -O0

// The order of evaluation and of panics in assignments.
package main

type Inner struct{ n int }
type Outer struct{ *Inner }

func try(f func()) {
	defer func() { println("panicked:", recover() != nil) }()
	f()
}

func bump(p *int) int { *p++; return *p }

func late() (int, int) {
	x := 1
	return x, bump(&x)
}

func main() {
	println(late())

	s, i := []int{0, 0}, 0
	i, s[i] = 1, 5
	println(i, s[0], s[1])

	first, second := &Inner{}, &Inner{}
	o := Outer{first}
	o.Inner, o.n = second, 3
	println(first.n, second.n)

	try(func() { s[0], s[7] = 8, 9 })
	println(s[0])

	m, lists, zero := map[int]int{}, map[int][]int{}, 0
	try(func() { m[1] /= zero })
	try(func() { lists[1] = append(lists[1], s[9]) })
	println(len(m), len(lists))

	a := [3]int{1, 2, 3}
	a = [3]int{a[2], a[1], a[0]}
	for i, v := range a {
		a[2] = 7
		println(i, v)
	}
}
