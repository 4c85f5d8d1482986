// RUN: check-errors %s

// An interface's type set is the intersection of those of its elements.
package p

type name string

type both interface {
	~int | ~string | []byte
	int | name | float64
}

type keys interface {
	comparable
	int | []byte
}

func inBoth[T both]() {}
func isKey[T keys]()  {}

var _ = inBoth[int]
var _ = inBoth[name]
var _ = inBoth[string]  // ERROR "string does not satisfy both"
var _ = inBoth[float64] // ERROR "float64 does not satisfy both"
var _ = isKey[int]
var _ = isKey[[]byte] // ERROR "does not satisfy keys"

// Interfaces are identical if their methods are, however they are written.
type writer interface{ write(int) }

var _ []interface{ writer } = []interface{ write(int) }{}
var _ []interface{ writer } = []interface{ write(uint) }{} // ERROR "cannot use"
