// RUN: check-errors %s
// Type literals and method declarations.

package p

import "unsafe"

var n = 3

type (
	_ [n]int        // ERROR "must be constant"
	_ [-1]int       // ERROR "invalid array length"
	_ [1.5]int      // ERROR "invalid array length"
	_ [...]int      // ERROR "outside a composite literal"
	_ map[[]int]int // ERROR "invalid map key type"
	_ [2.0]int
)

type pointer *int

type _[T any] struct {
	a, a           int // ERROR "duplicate field a\n.*first field"
	_, _           int
	pointer        // ERROR "cannot be a pointer"
	*error         // ERROR "pointer to an interface"
	unsafe.Pointer // ERROR "cannot be unsafe.Pointer"
	T              // ERROR "cannot be a type parameter"
}

type record struct{ field int }
type same = *record
type generic[T any] struct{}
type instance = generic[int]

func (record) method()       {}
func (same) method()         {} // ERROR "method record.method already declared"
func (record) field()        {} // ERROR "field and method with the same name field"
func (int) m()               {} // ERROR "non-local type int"
func (instance) m()          {} // ERROR "instantiated type"
func ([]record) m()          {} // ERROR "invalid receiver type"
func (pointer) m()           {} // ERROR "pointer or interface type"
func (record[T]) m()         {} // ERROR "not a generic defined type"
func (generic[A, B]) two()   {} // ERROR "receiver declares 2 type parameters"
func (generic[*T]) star()    {} // ERROR "must be an identifier"
func (generic[U]) renamed(U) {}
