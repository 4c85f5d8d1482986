// RUN: check-errors %s

// Messages use the names that the package does.
package p

func _(text string, letters []rune) {
	var _ int = []byte(text) // ERROR "type \[\]byte"
	var _ int = text[0]      // ERROR "type byte"
	var _ int = letters[0]   // ERROR "type rune"
}
