// RUN: check-errors %s

// After each of these the parser finds its way to the next.
package p

import (
	name // ERROR "missing import path"
)

type Missing // ERROR "unexpected newline in type declaration"

func late()
{ // ERROR "unexpected semicolon or newline before {"
}

type _ interface {
	M[P any]() // ERROR "interface method must have no type parameters"
	N[]() // ERROR "empty type argument list"
}

func _[P any, []int]() {} // ERROR "missing type parameter name"

func _(a int, b) {} // ERROR "missing parameter type"

var _ = (<-chan<- int)(nil) // ERROR "unexpected int, expected chan"
var _ = (<-<-chan int)(nil) // ERROR "unexpected <-, expected chan"

//go:cgo_ldflag // ERROR "usage: //go:cgo_ldflag"

func _() {
	x := 1 2 // ERROR "unexpected literal 2 at end of statement"
}

func _() {
	if ready() // ERROR "unexpected newline, expected { after if clause"
	{
	}
}

func _() {
	select x // ERROR "missing { after select clause"
	}
}
