// Each of upstream's passes leaves a program as it was, on structured IR from
// go-translate and on blocks. All together also do so at the later stages.

// DEFINE: %{passes} = canonicalize cse sccp inline mem2reg sroa symbol-dce \
// DEFINE:   loop-invariant-code-motion remove-dead-values
// DEFINE: %{check} = gomlir run -O0 %t.out.mlir 2>&1 | diff %S/passes.out -
// RUN: go-translate --import-go %s -o %t.mlir
// RUN: for pass in %{passes}; do go-opt %t.mlir --$pass -o %t.out.mlir && %{check} || exit 1; done
// RUN: for pass in %{passes}; do \
// RUN:   go-opt %t.mlir --go-flatten --go-promote --$pass -o %t.out.mlir && %{check} || exit 1; done
// RUN: for stage in cse go-flatten go-optimize go-to-gort go-to-gossa; do \
// RUN:   go-opt %t.mlir --$stage $(printf -- '--%%s ' %{passes} %{passes}) -o %t.out.mlir && %{check} || exit 1; done

package main

import "runtime"

type point struct{ x, y int }

func line() int {
	_, _, n, _ := runtime.Caller(1)
	return n
}

//go:noinline
func report() { println("called from", line()-start(), callerLine()-start()) }

func start() int { return line() }

func callerLine() int {
	_, _, n, _ := runtime.Caller(2)
	return n
}

// The two calls differ only in their line.
func twins(first bool) {
	if first {
		report()
		return
	}
	report()
}

func early(n int) int {
	if n > 1 {
		return n
	}
	return 1
}

func ignores(_ int, n int) int { return n }

func forever() bool {
	for {
	}
}

// A field of a struct that is made anew in each round is no constant.
func rounds() (sum int) {
	for i := 0; i < 4; i++ {
		sum += point{i, sum}.x + len(make([]byte, i))
	}
	return sum
}

func flag(b bool) (n uint8) {
	if b {
		n = 1
	}
	return n
}

// Nothing that may panic can leave a loop that never runs.
func hoist(n, d int, p *point, s []int) (sum int) {
	for i := 0; i < n; i++ {
		sum += 100/d + p.x + s[3] + d*d
	}
	return sum
}

func recovered(p *point) (result point, message string) {
	defer func() {
		if err, ok := recover().(error); ok {
			message = err.Error()
		}
	}()
	result.x = 1
	_ = p.y
	result.x = 2
	return
}

func pair(n int) (int, int) { return n, -n }

func choose(n int) int {
	a, b := pair(n)
	switch a {
	case -2:
		b = 20
	case 3:
		b = 30
	}
	return b
}

func unused(n int, live []int) int {
	dead := 0
	for i := range live {
		if i > 0 {
			dead = n
		} else {
			dead = i * 3
		}
	}
	_ = dead
	return n
}

func handOver() (before, after int) {
	shared, done := new(int), make(chan bool)
	before = *shared
	go func() {
		*shared = 5
		done <- true
	}()
	<-done
	return before, *shared
}

func main() {
	twins(true)
	twins(false)
	println(early(7), early(0), ignores(early(3)+1, 2), rounds(), flag(true), flag(false))
	never := false
	if never {
		println(early(8), forever())
	}
	if early(2) == 3 && forever() {
		println(early(9))
	}
	println(hoist(0, 0, nil, nil), hoist(2, 5, &point{1, 2}, []int{0, 0, 0, 4}))
	result, message := recovered(nil)
	println(result.x, message)
	println(choose(-2), choose(3), choose(4), unused(6, []int{1, 2}))
	println(handOver())
}
