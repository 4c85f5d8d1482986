// RUN: check-errors %s
// Built-in functions, and those of package unsafe.

package p

import "unsafe"

type inner struct{ x int }
type outer struct{ *inner }

func _(b []byte, s []int, m map[string]int, in <-chan int, f float32, o outer) {
	b = append(b, "text"...)
	copy(b, "text")
	clear(m)
	var _ complex64 = complex(f, 1)
	var _ *float64 = new(1.5)
	var _ *int = new(int)
	var _ []int = unsafe.Slice(unsafe.SliceData(s), 1)

	_ = len()                  // ERROR "not enough arguments for len"
	_ = len(s...)              // ERROR "invalid use of ... with built-in len"
	_ = cap(m)                 // ERROR "for built-in cap"
	_ = append(m, 1)           // ERROR "is not a slice"
	_ = append(s, "")          // ERROR "as int value"
	copy(s, b)                 // ERROR "different element types"
	close(in)                  // ERROR "cannot close receive-only channel"
	delete(m, 1)               // ERROR "argument to delete"
	_ = complex(f, float64(1)) // ERROR "one floating-point type"
	_ = real(f)                // ERROR "for built-in real"
	_ = make(int)              // ERROR "cannot make int"
	_ = make([]int)            // ERROR "expects 2 or 3 arguments"
	_ = make([]int, 2, 1)      // ERROR "length and capacity swapped"
	_ = min(s, s)              // ERROR "cannot be ordered"
	_ = max(f, len(s))         // ERROR "does not match type float32"
	_ = new(nil)               // ERROR "untyped nil"

	_ = unsafe.Offsetof(f)                     // ERROR "does not select a field"
	_ = unsafe.Offsetof(o.x)                   // ERROR "embedded through a pointer"
	_ = unsafe.Sizeof([1 << 40][1 << 40]int{}) // ERROR "is too large"
}

func _[T any](x T) {
	const _ = unsafe.Sizeof(&x)
	const _ = unsafe.Sizeof(x) // ERROR "is not constant"
}
