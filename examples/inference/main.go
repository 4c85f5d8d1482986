// Inference classifies a batch of inputs with a network of three dense layers.
// Build it with -schedule=schedule.mlir.
package main

import "fmt"

const batch = 2048

// forward applies a layer, and then the rectifier. A row of weights belongs to
// one output.
func forward(y, x, weights, biases []float32, inputs, outputs int) {
	for b := range batch {
		for o := range outputs {
			sum := biases[o]
			for i := range inputs {
				// The conversion keeps every compiler from fusing, so all round alike.
				sum += float32(x[b*inputs+i] * weights[o*inputs+i])
			}
			y[b*outputs+o] = max(sum, 0)
		}
	}
}

var state uint32 = 1

func random(count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		state = state*1664525 + 1013904223
		values[i] = float32(int32(state)>>16) / 65536
	}
	return values
}

func main() {
	widths := []int{784, 512, 256, 10}
	values := random(batch * widths[0])
	for i, outputs := range widths[1:] {
		next := make([]float32, batch*outputs)
		forward(next, values, random(widths[i]*outputs), random(outputs), widths[i], outputs)
		values = next
	}

	var counts [10]int
	var total float64
	for b := range batch {
		scores, best := values[b*len(counts):][:len(counts)], 0
		for class, score := range scores {
			if score > scores[best] {
				best = class
			}
		}
		counts[best]++
		total += float64(scores[best])
	}
	fmt.Println(counts, total)
}
