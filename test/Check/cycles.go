// RUN: check-errors %s
// Declarations that need themselves, and some that only seem to.

package p

import "unsafe"

type (
	list       struct{ next *list }
	fn         func(fn) fn
	tree       map[string]tree
	outer      interface{ inner() inner }
	inner      interface{ outer }
	alias      = *target
	box[T any] struct{ value T }
	ref[T any] struct{ value *T }
	target     struct {
		a alias
		r ref[target]
	}
	ordered[T ordered[T]] interface{ less(T) bool }
)

type self self // ERROR "invalid recursive type self\n.*self refers to itself"

type first struct{ s [1]second } // ERROR "invalid recursive type first\n.*first refers to second"
type second struct{ f first }

type boxed struct{ b box[boxed] } // ERROR "invalid recursive type boxed"

type growing[T any] struct {
	g growing[[]T] // ERROR "invalid recursive type growing"
}

type embeds interface{ embeds } // ERROR "invalid recursive type embeds"

type loop = []loop // ERROR "invalid recursive type loop"

var sized array // ERROR "invalid cycle in declaration of sized"
type array [len(sized)]int

type measured [unsafe.Sizeof(measured{})]byte // ERROR "invalid recursive type measured"

const one = two // ERROR "initialization cycle for one"
const two = one

var viaMethod int = list.read(list{}) // ERROR "initialization cycle for viaMethod"

func (list) read() int { return viaMethod }

func local() {
	type node struct{ next *node }
	type bad struct{ b bad } // ERROR "invalid recursive type bad"
	var x first
	x.s[0].f = x
}
