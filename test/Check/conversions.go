// RUN: check-errors %s
// Conversions.

package p

import "unsafe"

type tagged struct {
	x int `json:"x"`
}

func _(i int, s []byte, p *int) {
	_ = tagged(struct{ x int }{})
	_, _, _ = [2]byte(s), (*[2]byte)(s), []rune("abc")
	_, _ = uintptr(unsafe.Pointer(p)), (*int)(nil)

	_ = int(1.5)      // ERROR "cannot convert 1.5 .* to type int .truncated"
	_ = uint(-1)      // ERROR "overflows"
	_ = int("1")      // ERROR "cannot convert"
	_ = int(nil)      // ERROR "cannot convert nil"
	_ = complex128(i) // ERROR "cannot convert"
	_ = [2]int(s)     // ERROR "cannot convert"
	_ = int()         // ERROR "takes exactly one argument"
	_ = []byte(s...)  // ERROR "invalid use of ... in conversion"
}

func _[N int8 | float32, B string | []byte](n N) {
	_, _, _ = N(1), B("x"), float64(n)
	_ = N(200) // ERROR "cannot convert"
	_ = B(n)   // ERROR "cannot convert"
}
