// RUN: check-run %s

// Maps with each kind of fast key agree with an array through growth, deletion
// and the reuse of tombstones.
package main

const universe = 3000

func exercise[K comparable](key func(int) K) {
	var model [universe]int
	m := map[K]int{}
	state := uint64(1)
	for step := range 200000 {
		state = state*6364136223846793005 + 1442695040888963407
		i := int(state>>33) % min(universe, 4+step/16)
		if value, ok := m[key(i)]; value != model[i] || ok != (model[i] != 0) {
			panic("lookup")
		}
		if state>>20&1 == 0 {
			m[key(i)]++
			model[i]++
		} else {
			delete(m, key(i))
			model[i] = 0
		}
	}
	sum := 0
	for _, value := range m {
		sum += value
	}
	for _, value := range model {
		sum -= value
	}
	if sum != 0 {
		panic("iteration")
	}
}

var cells [universe]int

func main() {
	exercise(func(i int) int32 { return -int32(i) })
	exercise(func(i int) uint64 { return uint64(i) << 40 })
	exercise(func(i int) *int { return &cells[i] })
	exercise(func(i int) [2]uint16 { return [2]uint16{7, uint16(i)} })
	exercise(func(i int) [3]int32 { return [3]int32{1, 2, int32(i)} })
	exercise(func(i int) [5]int { return [5]int{2: i} })
	exercise(func(i int) any { return float64(i) })
	text := func(i int) string { return "a common prefix of some length"[:i%30] + string(rune(i)) }
	exercise(text)
	exercise(func(i int) struct{ s string } { return struct{ s string }{text(i)} })
}
