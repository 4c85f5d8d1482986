// Convolution filters an image of several channels, as a layer of a neural
// network does. Build it with -schedule=schedule.mlir.
package main

import "fmt"

const (
	channels = 32
	window   = 3
	side     = 256
	padded   = side + window - 1
)

type (
	image  [channels][side][side]float32
	border [channels][padded][padded]float32
	filter [channels][channels][window][window]float32
)

func convolve(out *image, in *border, weights *filter) {
	for o := range channels {
		for y := range side {
			for x := range side {
				var sum float32
				for c := range channels {
					for dy := range window {
						for dx := range window {
							sum += weights[o][c][dy][dx] * in[c][y+dy][x+dx]
						}
					}
				}
				out[o][y][x] = sum
			}
		}
	}
}

var state uint32

// next gives small integers, whose sums are exact.
func next() float32 {
	state += 2654435761
	return float32(int32(state>>28) - 8)
}

func main() {
	out, in, weights := new(image), new(border), new(filter)
	for c := range channels {
		for i := range padded * padded {
			in[c][i/padded][i%padded] = next()
		}
		for i := range channels * window * window {
			weights[c][i/(window*window)][i/window%window][i%window] = next()
		}
	}
	convolve(out, in, weights)
	var checksum uint32
	for c := range channels {
		for i := range side * side {
			checksum += uint32(int32(out[c][i/side][i%side])) * uint32(2*i+c)
		}
	}
	fmt.Println(checksum)
}
