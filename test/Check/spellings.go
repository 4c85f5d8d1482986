// RUN: check-errors %s

// Messages use the names that the package does.
package p

func _(text string, letters []rune) {
	var _ int = []byte(text) // ERROR "type \[\]byte"
	var _ int = text[0]      // ERROR "type byte"
	var _ int = letters[0]   // ERROR "type rune"
}

// They quote expressions as the source has them.
func _(x any) {
	x.(struct{ a, b int })                  // ERROR "x.\(struct\{a, b int\}\)"
	x.(map[string][]*[2]int)                // ERROR "x.\(map\[string\]\[\]\*\[2\]int\)"
	x.(func(int, ...string) (n int))        // ERROR "x.\(func\(int, \.\.\.string\) \(n int\)\)"
	x.(chan<- <-chan int)                   // ERROR "x.\(chan<- <-chan int\)"
	x.(interface{ error; m(a, b int) int }) // ERROR "x.\(interface\{error; m\(a, b int\) int\}\)"
	var _ int = struct{ a int "tag" }{}     // ERROR "type struct\{a int .tag.\}"
	var _ string = 1e1000 / 3               // ERROR "3.33333e\+999"
}
