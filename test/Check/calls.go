// RUN: check-errors %s
// Calls, assignments and returns.

package p

func none()                {}
func two() (int, string)   { return 0, "" }
func pair(int, string)     {}
func variadic(int, ...any) {}

func calls(i int, s []any) {
	pair(two())
	variadic(two())
	variadic(1, s...)

	i()                // ERROR "cannot call non-function i"
	pair(1)            // ERROR "not enough arguments in call to pair\n.*have 1"
	none(1)            // ERROR "too many arguments"
	pair("", "")       // ERROR "as int value in argument"
	pair(1, s...)      // ERROR "non-variadic pair"
	variadic(two()...) // ERROR "with multiple-value"
	pair(two(), "")    // ERROR "in single-value context"
	_ = none()         // ERROR "used as value"
}

func assignments(m map[int]struct{ x int }, s string) {
	a, b := two()
	a, c := 1, 2
	_, _, _ = a, b, c

	a, b := two()   // ERROR "no new variables"
	d, d := 1, 2    // ERROR "d repeated"
	m[0], e := 1, 2 // ERROR "non-name"
	_, _ = d, e
	const k = 1
	k, f := 1, 2 // ERROR "cannot assign to k"
	_ = f
	a = two()   // ERROR "1 on the left but 2 on the right"
	a, b = 1    // ERROR "2 on the left but 1 on the right"
	a = s       // ERROR "cannot use s .variable of type string. as int value in assignment"
	_ = nil     // ERROR "use of untyped nil"
	m[0].x = 1  // ERROR "cannot assign to struct field"
	m[0].x += 1 // ERROR "cannot assign to struct field"
}

func returns() (n int, s string) {
	return two()
	return
	return 1        // ERROR "not enough return values"
	return 1, "", 2 // ERROR "too many return values"
	{
		n := n
		return // ERROR "result parameter n not in scope at return\n.*inner declaration"
		_ = n
	}
	return "", "" // ERROR "in return statement"
}
