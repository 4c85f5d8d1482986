// RUN: check-errors %s
// Constant expressions are exact. A wrong value makes a duplicate key.

package p

import "unsafe"

const (
	huge  = 1 << 500
	third = 1.0 / 3
	text  = "ab" + "" + "cd" + "é"
)

const (
	a, b = iota, 1 << iota
	_, _
	c, d
)

type padded struct {
	small byte
	large int64
	empty struct{}
}

type facts map[bool]int

var (
	_ = facts{false: 0, huge>>498 == 4: 1}
	_ = facts{false: 0, third*3 == 1 && 0.1+0.2 == 0.3: 1}
	_ = facts{false: 0, float64(0.1)+float64(0.2) != 0.3: 1}
	_ = facts{false: 0, -7/2 == -3 && -7%2 == -1 && 7/2.0 == 3.5: 1}
	_ = facts{false: 0, ^uint8(1) == 254 && ^1 == -2 && 1.0<<3 == 8: 1}
	_ = facts{false: 0, 1i*1i == -1 && imag(complex(1, 2)) == 2: 1}
	_ = facts{false: 0, len(text) == 6 && text == "abcd\u00e9": 1}
	_ = facts{false: 0, string(rune(0xD800)) == "\uFFFD" && 'a'+1 == 98: 1}
	_ = facts{false: 0, c == 2 && d == 4 && min(2, 1.5, 'a') == 1.5: 1}
	_ = facts{false: 0, unsafe.Sizeof(padded{}) == 24 && unsafe.Offsetof(padded{}.large) == 8: 1}
	_ = facts{false: 0, 1 > 2: 1} // ERROR "duplicate key 1 > 2 in map literal\n.*previous key"
)

// The call belongs to the variable's declaration, not to the operand of len.
const length = len(later)

var later = f()

var v int

func f() [2]int { return [2]int{} }

const (
	_             = huge * huge   // ERROR "too large to represent"
	_             = int8(100) * 2 // ERROR "constant 200 overflows int8"
	_       uint8 = 256           // ERROR "overflows"
	_       int   = 1.5           // ERROR "truncated"
	_             = 1 / 0.0       // ERROR "division by zero"
	_             = 1 << 2000     // ERROR "too large for a constant"
	_             = v             // ERROR "is not constant"
	_             = len(f())      // ERROR "is not constant"
	_             = len([2]int{v})
	_       []int = nil  // ERROR "invalid constant type"
	_             = 1, 2 // ERROR "extra init expr"
	_, none       = 1    // ERROR "missing init expr for none"
)

const (
	_ int8 = 100 * iota
	_
	_ // ERROR "overflows"
)

var _ = iota // ERROR "cannot use iota outside"
