package runtime

import (
	"internal/abi"
	"internal/runtime/math"
	"unsafe"
)

// The panics of failed checks on slices, interfaces and range functions.

//go:linkname panicBounds gort_panic_bounds
func panicBounds(x int64, y, code int) {
	panic(boundsError{x: x, y: y, signed: code&1 != 0, code: abi.BoundsErrorCode(code >> 1)})
}

//go:linkname panicMakeSlice gort_panic_make_slice
func panicMakeSlice(length, limit int) {
	if length < 0 || length > limit {
		panic(errorString("makeslice: len out of range"))
	}
	panic(errorString("makeslice: cap out of range"))
}

//go:linkname panicTypeAssert gort_panic_type_assert
func panicTypeAssert(have, want, operand *_type) {
	err := &TypeAssertionError{concrete: have, asserted: want}
	if want.Kind() != abi.Interface {
		err._interface = operand
	} else if have != nil {
		err.missingMethod = missingMethod(want, have)
	}
	panic(err)
}

//go:linkname panicRange gort_panic_range
func panicRange(state abi.RF_State) {
	const continued = "range function continued iteration after "
	switch state {
	case abi.RF_DONE:
		panic(errorString(continued + "function for loop body returned false"))
	case abi.RF_PANIC:
		panic(errorString(continued + "loop body panic"))
	case abi.RF_EXHAUSTED:
		panic(errorString(continued + "whole loop exit"))
	}
	panic(errorString("range function recovered a loop body panic and did not resume panicking"))
}

//go:linkname panicNilReceiver gort_panic_nil_receiver
func panicNilReceiver(text string) {
	panic(plainError(text))
}

// checkExtent panics unless length elements at data fit the address space.
func checkExtent(builtin string, data unsafe.Pointer, length int, elementSize uintptr) {
	if data == nil && length > 0 {
		panic(errorString(builtin + ": ptr is nil and len is not zero"))
	}
	size, overflow := math.MulUintptr(elementSize, uintptr(length))
	if length < 0 || overflow || size > -uintptr(data) {
		panic(errorString(builtin + ": len out of range"))
	}
}

//go:linkname checkUnsafeSlice gort_check_unsafe_slice
func checkUnsafeSlice(data unsafe.Pointer, length int, elementSize uintptr) {
	checkExtent("unsafe.Slice", data, length, elementSize)
}

//go:linkname checkUnsafeString gort_check_unsafe_string
func checkUnsafeString(data unsafe.Pointer, length int) {
	checkExtent("unsafe.String", data, length, 1)
}
