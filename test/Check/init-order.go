// RUN: check-run %s
// Variables are initialised in source order, each after what it depends on.

package main

type reader struct{}

func (reader) read() int { return late }

func note(name string, value int) int {
	println(name, value)
	return value
}

func pair() (int, int) { return note("pair", 1), 2 }

var (
	sum       = note("sum", left+right)
	viaMethod = note("viaMethod", reader{}.read())
	_         = note("blank", 0)

	left, right = pair()
	late        = note("late", 7)
)

func init() { println("init", sum, viaMethod) }

func main() {}
