// RUN: check-run %s

// How panics spell types.
package main

type Box[T any] struct{}

func assert[T any](a interface{ Error() string }) {
	defer func() { println(recover().(error).Error()) }()
	_ = any(a).(T)
}

type Failure struct{}

func (Failure) Error() string { return "" }

func main() {
	type Local int
	assert[func(interface {
		Exported() error
		hidden()
	})](Failure{})
	assert[Box[Local]](Failure{})
	assert[Box[struct {
		x int `k:"v"`
		Failure
		error
	}]](Failure{})
	assert[Box[func(...chan<- int) (a, b any)]](nil)
}
