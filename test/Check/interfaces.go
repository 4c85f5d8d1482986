// RUN: check-errors %s
// Interface elements, implementation and assertions.

package p

type myInt int
type reader interface{ read() int }

type _ interface {
	reader
	reader
	read() int
	twice()
	twice() // ERROR "duplicate method twice"
	_()     // ERROR "non-blank name"
}

type _ interface {
	read() string
	reader // ERROR "duplicate method read"
}

type (
	_ interface{ ~myInt }           // ERROR "underlying type of myInt is int"
	_ interface{ ~reader }          // ERROR "is an interface"
	_ interface{ int | reader }     // ERROR "it has methods"
	_ interface{ int | comparable } // ERROR "embeds comparable"
	_ interface{ ~int | myInt }     // ERROR "overlapping terms"

	_[T any] interface{ T }       // ERROR "cannot embed a type parameter"
	_[T any] interface{ int | T } // ERROR "term cannot be a type parameter"
)

var (
	_ interface{ int } // ERROR "outside a type constraint"
	_ []comparable     // ERROR "outside a type constraint"
)

type byPointer struct{}
type wrongType struct{}
type promoted struct{ *byPointer }

func (*byPointer) read() int   { return 0 }
func (wrongType) read() string { return "" }

var (
	r reader = promoted{}
	_ reader = byPointer{} // ERROR "has pointer receiver"
	_ reader = wrongType{} // ERROR "wrong type for method read"
	_ reader = myInt(0)    // ERROR "missing method read"
	_ reader = &r          // ERROR "pointer to interface"

	_, _ = r.(promoted)
	_    = r.(error)
	_    = r.(myInt)      // ERROR "impossible type assertion"
	_    = myInt(0).(int) // ERROR "is not an interface"
	_    = r.(type)       // ERROR "outside type switch"
)
