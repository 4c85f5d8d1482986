package main

type Counter struct{ n int }

type Adder interface{ Add(int) int }

func (c Counter) Add(step int) int {
	sum := c.n + step
	return sum
}

func (c *Counter) Reset() {
	c.n = 0
}

func Largest[T int | float64](a, b T) T {
	if a > b {
		return a
	}
	return b
}

// Its frame is too large for any first segment.
func wide(n int) int {
	var room [16000]int
	var more [16000]int
	room[n], more[n] = n, n
	return room[n] + more[n]
}

func descend(depth int) int {
	var room [64]int
	if depth == 0 {
		return 0 // bottom
	}
	room[depth%64] = descend(depth - 1)
	return room[depth%64] + 1
}

func main() {
	total := 0
	for i := 0; i < 2; i++ {
		if i == 1 {
			total += 10
		}
		total++
	}
	total += wide(3)
	var adder Adder = Counter{1}
	total += adder.Add(2)
	table := map[int]int{}
	table[total] = 1
	new(Counter).Reset()
	total += descend(1000)
	println(total, Largest(1, 2), Largest(2.5, 1.5))
}
