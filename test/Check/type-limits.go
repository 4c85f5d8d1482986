// RUN: check-errors %s
// Limits are checked once the package is well typed.

package p

type (
	_ *[1 << 50]byte     // ERROR "larger than the address space"
	_ chan [1 << 16]byte // ERROR "channel element type too large"
	_ chan [1<<16 - 1]byte
)
