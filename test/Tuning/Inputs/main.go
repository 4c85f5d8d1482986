package main

type grid struct {
	cells []float32
	n     int
}

//go:noinline
func (g *grid) transpose(from []float32) {
	for i := 0; i < g.n; i++ {
		for j := 0; j < g.n; j++ {
			g.cells[j*g.n+i] = from[i*g.n+j]
		}
	}
}

//go:noinline
func scale(a []float32) (sum float32) {
	for i := range a {
		a[i] *= 1.1
	}
	for i := range a {
		sum += a[i]
	}
	return sum
}

func small(x int) int { return x * 3 }

func main() {
	g := &grid{make([]float32, 2500), 50}
	from := make([]float32, len(g.cells))
	for i := range from {
		from[i] = 1 / float32(small(i)+1)
	}
	g.transpose(from)
	println(scale(g.cells), g.cells[1])
}
