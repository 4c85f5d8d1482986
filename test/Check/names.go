// RUN: check-errors %s
// Scopes, and declarations that clash.

package p

import (
	"a b" // ERROR "invalid import path"
	"errors"
	. "math/bits"
	"no/such/package"    // ERROR "could not import"
	init "unicode/utf16" // ERROR "cannot import a package as init"
	u16 "unicode/utf16"  // ERROR "imported as u16 and not used"
	"unicode/utf8"       // ERROR "imported and not used"
	_ "unsafe"
)

var utf8 int // ERROR "utf8 already declared through import"

func Len() {} // ERROR "Len already declared through import"

var (
	twice int
	twice int // ERROR "twice redeclared in this block\n.*other declaration"
	init  int // ERROR "cannot declare init"
)

func init(int) {} // ERROR "must have no type parameters, arguments or results"
func init()    // ERROR "func init must have a body"
func init()    {}

var (
	_ = OnesCount(1)
	_ = missing            // ERROR "undefined: missing"
	_ = errors.Missing     // ERROR "undefined: errors.Missing"
	_ = errors.errorString // ERROR "not exported by package errors"
	_ = errors             // ERROR "use of package errors without selector"
	_ = _                  // ERROR "cannot use _ as value"
	_ = int                // ERROR "is not an expression"
	_ = len                // ERROR "must be called"
	_ twice                // ERROR "twice is not a type"
)

func params[T any](a, a int, T T) {} // ERROR "a redeclared" "T redeclared"

func unused(param int) {
	var a int // ERROR "declared and not used: a"
	b := 1    // ERROR "declared and not used: b"
	b = 2
	c := 1
	func() { _ = c }()
	broken := missing // ERROR "undefined: missing"
	broken.field.method(broken + 1)
}

func shadows() {
	int := int(0)
	{
		int := int + 1
		_ = int
	}
}
