// RUN: check-errors %s
// Type inference. Each result is assigned to the type that it must have.

package p

import "slices"

type ints []int
type setter[T any] interface {
	*T
	set()
}
type cell struct{}
type getter[T any] interface{ get() T }

func (*cell) set()       {}
func (cell) get() string { return "" }

func same[T any](a, b T) T                           { return a }
func identity[T any](a T) T                          { return a }
func first[S ~[]E, E any](s S) E                     { return s[0] }
func fill[T any, P setter[T]]() P                    { return nil }
func get[T any](g getter[T]) T                       { return g.get() }
func apply[A, B any](a A, f func(A) B) B             { return f(a) }
func swap[A, B any](a A, b B) func(B, A)             { swap(b, a); return nil }
func endless[P *Q, Q *P]()                           {}
func receive[T any](c <-chan T, d <-chan T) (zero T) { return }

var (
	_ float64       = same(1, 2.5)
	_ int8          = same(1, int8(2))
	_ *ints         = new(same([]int{}, ints{}))
	_ int           = first(ints{})
	_ *cell         = fill[cell]()
	_ string        = get(cell{})
	_ string        = apply("", identity)
	_ func(int) int = identity
	_ bool          = receive(make(chan bool), make(<-chan bool))
	_ ints          = slices.Clone(ints{})

	_ = same(int8(1), int16(2)) // ERROR "in call to same, type int16 of int16.2. does not match int8"
	_ = same(1, "")             // ERROR "mismatched types untyped int and untyped string .cannot infer T"
	_ = same(nil, nil)          // ERROR "cannot infer T"
	_ = first(1 + len(""))      // ERROR "S .type int. does not satisfy"
	_ = fill[int]()             // ERROR "missing method set"

	_ func(int) string = identity // ERROR "does not match"
)

func _() {
	endless() // ERROR "cannot infer P"
}
