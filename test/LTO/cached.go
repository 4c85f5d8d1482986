// The second build only links, and imports from a package that has assembly.

// RUN: check-run -flto %s
// RUN: check-run -flto %s

package main

import "math"

var x = 4.0

func main() {
	if math.Pow(x, 0.5) != 2 || math.Log2(x) != 2 || math.Hypot(3, x) != 5 {
		panic("wrong")
	}
}
