// Matmul multiplies two matrices in a plain triple loop. Build it with
// -schedule=schedule.mlir to run the same loop in another order.
package main

import "fmt"

const size = 1024

func multiply(c, a, b []float32, n int) {
	for i := 0; i < n; i++ {
		for j := 0; j < n; j++ {
			for k := 0; k < n; k++ {
				c[i*n+j] += a[i*n+k] * b[k*n+j]
			}
		}
	}
}

// fill gives small integers, whose sums are exact whether or not a product is
// fused with its addition.
func fill(seed uint32) []float32 {
	matrix := make([]float32, size*size)
	for i := range matrix {
		matrix[i] = float32(int32((uint32(i)*seed)>>28) - 8)
	}
	return matrix
}

func main() {
	a, b, c := fill(2654435761), fill(2246822519), make([]float32, size*size)
	multiply(c, a, b, size)
	var checksum uint32
	for i, x := range c {
		checksum += uint32(int32(x)) * uint32(2*i+1)
	}
	fmt.Println(checksum)
}
