// RUN: check-run %s

// A tag is part of its type, whatever it holds.
//
// Not vetted: the tags are odd on purpose.
package main

var first any = struct {
	A int `k@@x`
}{}

var second any = struct {
	A int `k@@y`
}{}

var spaced any = struct {
	A int "a b\u00a0\t"
}{}

func main() {
	println(first == second)
	defer func() { println(recover().(error).Error()) }()
	_ = spaced.(int)
}
