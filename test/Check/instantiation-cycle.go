// RUN: check-errors %s
// Generic code must need only finitely many instances.

package p

func finite[A, B any]() {
	finite[B, A]()
	finite[[]int, B]()
}

func grows[T any]() { // ERROR "instantiation cycle\n.*U instantiated as wrapped\n.*T instantiated as U"
	type wrapped struct{ value T }
	helper[wrapped]()
}

func helper[U any]() { grows[U]() }
