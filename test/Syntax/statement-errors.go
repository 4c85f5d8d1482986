// RUN: check-errors %s

package p

func _() {
	_ = s[1::3] // ERROR "middle index required in 3-index slice"
	_ = s[1:2:] // ERROR "final index required in 3-index slice"
	_ = (T){} // ERROR "cannot parenthesize type in composite literal"
	defer (f()) // ERROR "expression in defer must not be parenthesized"
}

func _() {
	if x = 1 {} // ERROR "cannot use assignment as value"
	if {} // ERROR "missing condition in if statement"
	if var x = 1; x > 0 {} // ERROR "var declaration not allowed in if initializer"
	for ;; i := 0 {} // ERROR "cannot declare in post statement"
}

func _() {
	if x {} else return // ERROR "else must be followed by if or statement block"
}

func _() {
	f(1, 2 // ERROR "unexpected newline in argument list"
}

func _() {
	switch {
	case true:
	last: // ERROR "missing statement after label"
	case false:
	}
}
