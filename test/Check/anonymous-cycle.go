// RUN: check-errors %s
// An interface literal cannot contain itself.

package p

type chain interface { // ERROR "invalid recursive type chain"
	next() interface{ chain }
}

func follow(c chain) { c.next().next() }
