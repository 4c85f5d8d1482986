package runtime

import (
	"internal/strconv"
	"unsafe"
)

// The cases of print that are not in C++.

func printBytes(text []byte) { print(unsafe.String(unsafe.SliceData(text), len(text))) }

func printFloat(value float64, bits int) {
	var buffer [32]byte
	printBytes(strconv.AppendFloat(buffer[:0], value, 'g', -1, bits))
}

func printComplex(value complex128, bits int) {
	var buffer [64]byte
	printBytes(strconv.AppendComplex(buffer[:0], value, 'g', -1, bits))
}

//go:linkname printFloat32 gort_print_float32
func printFloat32(value float32) { printFloat(float64(value), 32) }

//go:linkname printFloat64 gort_print_float64
func printFloat64(value float64) { printFloat(value, 64) }

//go:linkname printComplex64 gort_print_complex64
func printComplex64(re, im float32) { printComplex(complex128(complex(re, im)), 64) }

//go:linkname printComplex128 gort_print_complex128
func printComplex128(re, im float64) { printComplex(complex(re, im), 128) }
