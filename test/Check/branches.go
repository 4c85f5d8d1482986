// RUN: check-errors %s
// Labels, branches and terminating statements.

package p

func _(i int, x any) {
unused: // ERROR "label unused defined and not used"
outer:
	for {
		switch i {
		case 0:
			fallthrough
		case 1:
			continue outer
		default:
			fallthrough // ERROR "final case"
		}
		func() {
			break outer // ERROR "invalid break label outer"
			continue    // ERROR "continue is not in a loop"
		}()
	}
outer: // ERROR "label outer already defined\n.*first defined here"
	break       // ERROR "break is not in a loop"
	fallthrough // ERROR "out of place"
	switch x.(type) {
	case int:
		fallthrough // ERROR "in type switch"
	default:
	}
}

func gotos() {
	goto nowhere // ERROR "label nowhere not defined"
	goto inside  // ERROR "jumps into a block"
	goto after   // ERROR "jumps over declaration of v"
	{
	inside:
	}
before:
	v := 1
after:
	_ = v
	goto before
}

func _(b bool) int {
	if b {
		panic(b)
	} else {
		select {}
	}
}

func _(b bool) int {
	for {
		switch {
		default:
			break
		}
	}
}

func _(b bool) int {
loop:
	for {
		switch {
		default:
			break loop
		}
	}
} // ERROR "missing return"

func _(panic func(int)) int {
	panic(1)
} // ERROR "missing return"
