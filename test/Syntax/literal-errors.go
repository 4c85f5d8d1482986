// RUN: check-errors %s

package p

const _ = 0b1.0 // ERROR "invalid radix point in binary literal"
const _ = 0x // ERROR "hexadecimal literal has no digits"
const _ = 1p2 // ERROR "'p' exponent requires hexadecimal mantissa"
const _ = 1e+ // ERROR "exponent has no digits"
const _ = 0x1.8 // ERROR "requires a 'p' exponent"
const _ = 089 // ERROR "invalid digit '8' in octal literal"
const _ = 1__0 // ERROR "'_' must separate successive digits"
const _ = "\q" // ERROR "unknown escape sequence"
const _ = "\xZ0" // ERROR "invalid character .* in hexadecimal escape"
const _ = '\400' // ERROR "octal escape value 256 > 255"
const _ = "\ud800" // ERROR "invalid Unicode code point U\+D800"
const _ = '' // ERROR "empty rune literal"
const _ = 'ab' // ERROR "more than one character"
const _ = /* ERROR "newline in string" */ "open
const a☺ = 1 // ERROR "invalid character U\+263A '☺' in identifier"
const ٣a = 1 // ERROR "identifier cannot begin with digit"
const _ = ? 1 // ERROR "invalid character U\+003F"
const _ = /* ERROR "string not terminated" */ `open
