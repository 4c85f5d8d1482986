// RUN: check-run %s
// RUN: check-run %s -O0

// Leaving loops that range over functions.
package main

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func search() (found int) {
	defer func() { found++ }()
outer:
	for a := range upTo(9) {
		defer println("deferred", a)
		for b := range upTo(9) {
			switch {
			case b > a:
				continue outer
			case a == 2:
				return a*10 + b
			}
		}
	}
	return -1
}

func jump() {
	for range upTo(2) {
		for range upTo(2) {
			goto out
		}
	}
	println("not reached")
out:
	println("out")
}

func misuse(iterator func(func(int) bool), body func()) {
	defer func() { println(recover().(error).Error()) }()
	for range iterator {
		body()
		return
	}
}

func main() {
	println(search())
	jump()
	misuse(func(yield func(int) bool) { yield(1); yield(2) }, func() {})
	misuse(func(yield func(int) bool) {
		defer func() { recover() }()
		yield(1)
	}, func() { panic("swallowed") })
}
