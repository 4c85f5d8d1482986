// RUN: check-errors %s

package p

//go:noinline // ERROR "misplaced compiler directive"
var x int

//go:linkname a b c d // ERROR "usage: //go:linkname"

//go:embed "open // ERROR "usage: //go:embed"
var text string

//go:noinline
func f() {}
