// Nests of many shapes, on sizes that fill tiles and sizes that do not.
package main

import "math"

func product(c, a, b []float32, m, n, p int) {
	for i := range m {
		for j := range n {
			var sum float32
			for k := range p {
				sum += a[i*p+k] * b[k*n+j]
			}
			c[i*n+j] = max(sum, -1)
		}
	}
}

func transpose(to, from []float32, m, n int) {
	for i := range m {
		for j := range n {
			to[j*m+i] = from[i*n+j]
		}
	}
}

func twoPasses(b, c, a []float32, m, n int) {
	for i := range m {
		for j := range n {
			b[i*n+j] = a[i*n+j] * 3
		}
	}
	for i := range m {
		for j := range n {
			c[i*n+j] = b[i*n+j] - a[i*n+j]
		}
	}
}

func choose(to, from []float32, m, n int) (count int) {
	for i := range m {
		for j := n - 1; j >= 0; j-- {
			if x := from[i*n+j]; x > 0 {
				to[i*n+j] = x + float32(j)
				count++
			}
		}
	}
	return count
}

func clip(to, from []float32, n int) {
	for i := range n {
		if from[i] < 0 {
			to[i] -= float32(int8(from[i]*9)) + float32(i)
		}
	}
}

func stencil(a []float32, m, n int) {
	for i := 1; i < m; i++ {
		for j := 1; j < n; j++ {
			a[i*n+j] = (a[(i-1)*n+j] + a[i*n+j-1]) / 2
		}
	}
}

func triangle(y, a, x []float32, n int) {
	for i := range n {
		for j := 0; j <= i; j++ {
			y[i] += a[i*n+j] * x[j]
		}
	}
}

func norms(y, a []float32, m, n int) {
	for j := range n {
		var sum, most float32
		for i := range m {
			sum += a[i*n+j]
			most = max(most, a[i*n+j])
		}
		y[j] += sum * most
	}
}

var state uint32

func random(count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		state = state*1664525 + 1013904223
		values[i] = float32(int32(state)>>8) / (1 << 22)
	}
	return values
}

func show(name string, values []float32) {
	var hash uint32
	for _, x := range values {
		hash = hash*31 + math.Float32bits(x)
	}
	println(name, hash)
}

func main() {
	for _, size := range [][3]int{{2, 2, 2}, {3, 17, 5}, {8, 32, 16}, {37, 45, 300}, {150, 67, 9}, {300, 290, 8}} {
		m, n, p := size[0], size[1], size[2]
		a, b, c := random(m*n), random(m*n), random(m*n)
		product(c, random(m*p), random(p*n), m, n, p)
		show("product", c)
		transpose(c, a, m, n)
		show("transpose", c)
		twoPasses(b, c, a, m, n)
		show("twoPasses", append(b, c...))
		println(choose(c, a, m, n))
		show("choose", c)
		clip(c, a, m*n)
		show("clip", c)
		stencil(a, m, n)
		show("stencil", a)
		triangle(c, random(m*m), random(m), m)
		show("triangle", c)
		norms(c, a, m, n)
		show("norms", c)
	}
}
