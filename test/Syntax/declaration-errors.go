// RUN: check-errors %s

package p

import 1 // ERROR "import path must be a string"

func () none() {} // ERROR "method has no receiver"
func (a, b T) two() {} // ERROR "method has multiple receivers"
func (T) generic[P any]() {} // ERROR "method must have no type parameters"
func empty[]() {} // ERROR "empty type parameter list"
func early(a ...int, b int) {} // ERROR "can only use ... with final parameter"
func result() (a ...int) {} // ERROR "invalid use of ..."
func mixed(a int, []int) {} // ERROR "missing parameter name"
func unconstrained[P]() {} // ERROR "missing type constraint"

type tagged struct {
	a int 1 // ERROR "tag must be a string"
}

type embedded struct {
	(T) // ERROR "cannot parenthesize embedded type"
}

var c chan; // ERROR "missing channel element type"

x := 1 // ERROR "non-declaration statement outside function body"

func after() {}

import "late" // ERROR "imports must appear before other declarations"
