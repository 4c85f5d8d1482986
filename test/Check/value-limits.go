// RUN: check-errors %s
// Limits are checked once the package is well typed.

package p

var large [1 << 31]byte // ERROR "large is too large"

func show() {
	println(1, "", show, []int{}, struct{}{}) // ERROR "cannot print a value of type struct"
}
