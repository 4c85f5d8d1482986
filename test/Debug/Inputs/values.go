package main

type Point struct{ X, Y int }

type Node struct {
	Value int
	Next  *Node
}

type Shape interface{ Area() int }

func (p Point) Area() int { return p.X * p.Y }

type failure struct{ text string }

func (f *failure) Error() string { return f.text }

var counter = 7
var names = []string{"a", "b"}
var sink any

//go:noinline
func show(n int, text string, list []int) (total int) {
	small := map[string]int{"one": 1}
	large := map[int][20]int{}
	for i := range 2000 {
		large[i] = [20]int{i}
	}
	queue := make(chan string, 3)
	queue <- "dropped"
	queue <- "first"
	<-queue
	queue <- "second"
	var shape Shape = Point{3, 4}
	var err error = &failure{"boom"}
	var boxed, empty any = []any{1.5, "x"}, nil
	escaped := Node{1, &Node{2, nil}}
	sink = &escaped
	array := [3]bool{true}
	wave := complex(1, 2)
	action := double
	var none map[int]int
	total = n + counter + len(names)
	stop() // shown
	sink = []any{small, large, queue, shape, err, boxed, empty, array, wave, action, none}
	return total + len(text) + len(list)
}

//go:noinline
func stop() { sink = nil }

func double(x int) int { return 2 * x }

//go:noinline
func scopes(x int) int {
	calls := 0
	add := func(step int) {
		calls += step + x
		stop() // captured
	}
	if x := x + 1; x > 0 {
		y := x * 10
		add(y)
		stop() // shadowed
		calls += x + y
	}
	late := calls
	return late
}

func main() {
	println(show(5, "héllo", []int{1, 2, 3}), scopes(1))
}
