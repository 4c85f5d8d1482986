// RUN: check-errors %s
// Operators, and the types that untyped operands take.

package p

func _(i int, f float64, s string, b []byte, m map[int]int, e error, in <-chan int, out chan<- int) {
	_, _, _, _ = i+1.0, f*2, b == nil, e != any(1)

	_ = i + f      // ERROR "mismatched types int and float64"
	_ = s + 1      // ERROR "mismatched types string and untyped int"
	_ = i + 0.5    // ERROR "truncated"
	_ = f % 2      // ERROR "operator % not defined"
	_ = !i         // ERROR "operator ! not defined"
	_ = ~i         // ERROR "cannot use ~ outside"
	_ = i / 0      // ERROR "division by zero"
	_ = b == b     // ERROR "can only be compared to nil"
	_ = nil == nil // ERROR "operator == not defined"
	_ = e < e      // ERROR "operator < not defined"
	_ = &m[0]      // ERROR "cannot take address"
	_ = *i         // ERROR "cannot indirect"
	_ = <-out      // ERROR "cannot receive from send-only channel"
	in <- 1        // ERROR "cannot send to receive-only channel"
	i <- 1         // ERROR "cannot send to non-channel"
	s++            // ERROR "non-numeric"

	var slices [1][]int
	_ = slices == slices // ERROR "cannot be compared"
}

func shifts(n uint, f float64) {
	var _ int64 = 1.0 << n
	_ = uint8(1<<n) + 1

	var _ float64 = 1 << n     // ERROR "shifted operand 1 .type float64. must be integer"
	_ = 1.0<<n == 1.0          // ERROR "must be integer"
	var _ uint8 = 1<<n + 1<<10 // ERROR "cannot use 1 << 10 .* as uint8 value .overflows"
	_ = f << 1                 // ERROR "shifted operand f"
	_ = 1 << f                 // ERROR "shift count f"
	_ = n << -1                // ERROR "negative shift count"
}
