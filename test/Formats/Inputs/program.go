// The source of the stored IR in this folder.
package main

type shape interface{ area() float64 }

type square struct {
	side float64
	tags [2]string `kind:"label"`
}

func (s square) area() float64 { return s.side * s.side }

var shapes = []shape{square{side: 3}, &square{side: 2}}

func sum[T int | float64](values <-chan T, done <-chan bool) (total T) {
	for {
		select {
		case value := <-values:
			total += value
		case <-done:
			return total
		}
	}
}

func divide(x, y int) (quotient int, failed bool) {
	defer func() { failed = recover() != nil }()
	return x / y, false
}

func main() {
	areas, done := make(chan float64), make(chan bool)
	go func() {
		defer close(done)
		for _, s := range shapes {
			areas <- s.area()
		}
	}()
	counts := map[string]int{}
	var letters []byte
	for i, r := range "héllo" {
		switch r {
		case 'l':
			counts[string(r)] += i
		default:
			letters = append(letters, byte(r>>1))
		}
	}
	_, failed := divide(1, len(counts)-1)
	println(int(sum(areas, done)), counts["l"], string(letters[:1])+"!", failed, shapes[0].(square).tags[1] == "")
}
