// RUN: check-errors %s
// Simple statements, loops, switches and selects.

package p

func _(i int, s []int, c chan int) {
	<-c
	copy(s, s)
	defer recover()

	i + 1        // ERROR "is not used"
	len(s)       // ERROR "is not used"
	go i         // ERROR "must be function call"
	defer len(s) // ERROR "defer discards result"
	if i {       // ERROR "non-boolean condition in if"
	}
}

func ranges(f float64, out chan<- int, seq func(func(int, string) bool), p *int) {
	var small uint8
	for small = range 10 {
		_ = small
	}
	for k, v := range seq {
		var _, _ = k + 1, v + ""
	}
	for range f { // ERROR "cannot range over f"
	}
	for range out { // ERROR "send-only channel"
	}
	for range ranges { // ERROR "it must be a func.yield"
	}
	for _, _ = range 10 { // ERROR "too many iteration variables"
	}
	for small = range 300 { // ERROR "overflows"
	}
	for f = range 10 { // ERROR "cannot use iteration variable of type float64"
	}
	for *p := range 10 { // ERROR "cannot declare"
	}
	for _ := range 10 { // ERROR "no new variables"
	}
}

func switches(i int, x any, e error, c chan int) {
	switch i {
	case 1, 2:
	case 1 + 1: // ERROR "duplicate case 1 . 1 in switch\n.*previous case"
	case "": // ERROR "mismatched types"
	default:
	default: // ERROR "multiple defaults"
	}
	switch {
	case true, true:
	case i: // ERROR "it must be of type bool"
	}
	switch [1][]int{} { // ERROR "cannot switch on"
	}

	switch v := x.(type) {
	case int:
		_ = v + 1
	case nil, string:
		_ = v.(string)
	case int: // ERROR "duplicate case int"
	}
	switch v := e.(type) { // ERROR "declared and not used: v"
	case int: // ERROR "impossible type assertion"
	}
	switch _ := x.(type) { // ERROR "no new variable on"
	}

	select {
	case v, ok := <-c:
		_, _ = v, ok
	case c <- 1:
	case i = 1: // ERROR "select case must be"
	}
}
