// RUN: check-errors %s
// Composite literals.

package p

import "strings"

type point struct{ x, y int }

var i int

var (
	_ [6]int = [...]int{5: 1, 1: 2, 3}
	_        = map[point][]*point{{1, 2}: {{x: 1}, nil}}
	_        = map[any]int{1: 0, int8(1): 0, 1.5: 0}

	_ = point{1}                // ERROR "too few values"
	_ = point{1, 2, 3}          // ERROR "too many values"
	_ = point{x: 1, 2}          // ERROR "mixture of field:value"
	_ = point{z: 1}             // ERROR "unknown field z"
	_ = point{x: 1, x: 2}       // ERROR "duplicate field name x"
	_ = point{0: 1}             // ERROR "invalid field name 0"
	_ = point{x: {}}            // ERROR "missing type in composite literal"
	_ = strings.Builder{nil, 0} // ERROR "unexported field addr" "unexported field buf"
	_ = int{}                   // ERROR "invalid composite literal type int"
	_ = [1]int{1, 2}            // ERROR "index 1 is out of bounds"
	_ = []int{i: 1}             // ERROR "must be integer constant"
	_ = []int{1, 0: 2}          // ERROR "duplicate index 0"
	_ = []int{""}               // ERROR "in array or slice literal"
	_ = map[int]int{1}          // ERROR "missing key"

	_ = map[float32]int{0.1: 0, 0.1000000001: 0} // ERROR "duplicate key"
)
