package runtime

import (
	"internal/abi"
	"internal/runtime/math"
	"unsafe"
)

// Allocating, copying and clearing values whose type is known only at run time.

const maxAlloc = 1 << 48

//go:linkname zeroVal
var zeroVal [abi.ZeroValSize]byte

// allocate returns size zeroed bytes for values of type t.
//
//go:linkname allocate gort_allocate
func allocate(size uintptr, t *_type) unsafe.Pointer

//go:linkname newobject
func newobject(t *_type) unsafe.Pointer { return allocate(t.Size_, t) }

//go:linkname newarray
func newarray(t *_type, count int) unsafe.Pointer {
	size, overflow := math.MulUintptr(t.Size_, uintptr(count))
	if overflow || size > maxAlloc || count < 0 {
		panic(plainError("runtime: allocation size out of range"))
	}
	return allocate(size, t)
}

//go:noescape
func typedmemmove(t *_type, to, from unsafe.Pointer)

//go:linkname copyValues gort_copy_values
//go:noescape
func copyValues(t *_type, to, from unsafe.Pointer, count int)

//go:linkname clearValues gort_clear_values
//go:noescape
func clearValues(t *_type, to unsafe.Pointer, count int)

//go:linkname growSlice gort_grow_slice
func growSlice(old unsafe.Pointer, length, oldCapacity, added int, t *_type) (unsafe.Pointer, int)

// findObject returns the slot of the heap that p points into, or a size of 0.
//
//go:linkname findObject gort_find_object
//go:noescape
func findObject(p unsafe.Pointer) (base, size uintptr)

// holdsPointer reports whether the collector follows the word of the heap at p.
//
//go:linkname holdsPointer gort_holds_pointer
//go:noescape
func holdsPointer(p unsafe.Pointer) bool

//go:linkname maps_newobject internal/runtime/maps.newobject
func maps_newobject(t *_type) unsafe.Pointer { return newobject(t) }

//go:linkname maps_newarray internal/runtime/maps.newarray
func maps_newarray(t *_type, count int) unsafe.Pointer { return newarray(t, count) }

//go:linkname maps_fatal internal/runtime/maps.fatal
func maps_fatal(message string) { fatal(message) }

//go:linkname maps_typeString internal/runtime/maps.typeString
func maps_typeString(t *_type) string { return toRType(t).string() }

//go:linkname makeBytes gort_make_bytes
func makeBytes(length int) (unsafe.Pointer, int)

//go:linkname bytealg_MakeNoZero internal/bytealg.MakeNoZero
func bytealg_MakeNoZero(length int) []byte {
	array, capacity := makeBytes(length)
	return *(*[]byte)(unsafe.Pointer(&slice{array, length, capacity}))
}
