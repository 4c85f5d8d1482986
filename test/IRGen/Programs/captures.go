// RUN: check-run %s
// RUN: check-run %s -O0

// What closures see of variables that change.
package main

func main() {
	var kept []func() int
	for i := 0; i < 2; i++ {
		kept = append(kept, func() int { return i })
	}
	for i := 0; i < 4; i++ {
		kept = append(kept, func() int { return i })
		i++
	}

	n := 0
again:
	n++
	kept = append(kept, func() int { return n })
	if n < 3 {
		goto again
	}

	// The closure is made first and shares x, so it gives 2. gc 1.26 gives 1.
	x := 1
	keep := func(f func() int) bool { kept = append(kept, f); return false }
	switch {
	default:
		x = 2
	case keep(func() int { return x }):
	}

	for _, f := range kept {
		println(f())
	}
}
