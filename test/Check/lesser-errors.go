// RUN: check-errors %s
// An error that leaves the tree whole does not stop type checking.

package p

//go:noinline // ERROR "misplaced compiler directive"
var _ int = "" // ERROR "as int value"

//go:cgo_ldflag // ERROR "usage: //go:cgo_ldflag"
func _() {
	//go:embed file // ERROR "inside a function"
	var _ string
}
