package main

type Shape interface{ Area() int }

type Square struct{ side int }

func (s Square) Area() int { return s.side * s.side }

func produce(shapes chan<- Shape, count int) {
	for side := 1; side <= count; side++ {
		shapes <- Square{side}
	}
	close(shapes)
}

func sum(shapes <-chan Shape) int {
	total := 0
	for shape := range shapes {
		total += shape.Area()
	}
	return total
}

func twice(x int) int { return x + x }

func ratio(x, y int) int { return x / y }

var kept *int

func keep(p, q *int) int {
	kept = p
	return *q
}

func main() {
	shapes := make(chan Shape)
	go produce(shapes, 3)
	println("total", twice(sum(shapes)))
	keep(new(int), new(int))
}
