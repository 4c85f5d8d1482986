// RUN: check-errors %s
// Fields, method values and method expressions.

package p

import "strings"

type left struct{ both, deep int }
type right struct{ both int }
type pair struct {
	left
	*right
	deep string
}

func (*left) mutate() {}

func value() pair { return pair{} }

func _(p pair, e *error, b strings.Builder) {
	var _ string = p.deep
	p.mutate()
	var _ func(*pair) = (*pair).mutate
	value().right.both = 1

	_ = p.both        // ERROR "ambiguous selector p.both"
	_ = p.missing     // ERROR "type pair has no field or method missing"
	_ = e.Error       // ERROR "pointer to an interface"
	_ = b.buf         // ERROR "cannot refer to unexported field"
	_ = pair.deep     // ERROR "needs a value of type pair"
	_ = pair.mutate   // ERROR "cannot call pointer method mutate"
	value().mutate()  // ERROR "cannot call pointer method mutate"
	value().deep = "" // ERROR "cannot assign to value"
}
