// RUN: check-errors %s
// Index expressions and slice expressions.

package p

func array() [3]int { return [3]int{} }

func _(a [3]int, p *[3]int, s []int, m map[string]int, text string, f float64) {
	_, _, _, _ = a[2.0], p[uint8(1)], s[100], a[1:2:3]
	_, _ = m[""]

	_ = a[3]       // ERROR "index 3 out of bounds"
	_ = "abc"[3]   // ERROR "out of bounds"
	_ = s[-1]      // ERROR "must not be negative"
	_ = s[f]       // ERROR "must be integer"
	_ = s[1, f]    // ERROR "more than one index"
	_ = m[1]       // ERROR "in map index"
	_ = f[0]       // ERROR "cannot index f"
	text[0] = 1    // ERROR "cannot assign to"
	_ = m[:]       // ERROR "cannot slice m"
	_ = array()[:] // ERROR "unaddressable"
	_ = text[:1:2] // ERROR "3-index slice of string"
	_ = s[2:1]     // ERROR "invalid slice indices: 1 < 2"
	_ = p[:4]      // ERROR "out of bounds"
}

func _[B ~string | ~[]byte, S []int | []string, A [2]int | [4]int](b B, s S, a A) {
	var _ byte = b[1:][0]
	b[0] = 1 // ERROR "cannot assign to"
	_ = s[0] // ERROR "cannot index s"
	_ = a[2] // ERROR "out of bounds"
}
