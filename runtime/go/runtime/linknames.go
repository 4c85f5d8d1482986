package runtime

import (
	"internal/abi"
	"internal/runtime/math"
	"unsafe"
)

// Private functions of gc's runtime that widely used modules link to, and that
// nothing else here needs. Their names and signatures are gc's. memmove is in
// runtime/Value.

//go:linkname mallocgc
func mallocgc(size uintptr, t *_type, _ bool) unsafe.Pointer {
	if t != nil && t.Pointers() {
		return allocate(size, t)
	}
	return unsafe.Pointer(unsafe.SliceData(make([]byte, size)))
}

//go:linkname makeslice
func makeslice(t *_type, length, capacity int) unsafe.Pointer {
	fits := func(count int) bool {
		size, overflow := math.MulUintptr(t.Size_, uintptr(count))
		return count >= 0 && !overflow && size <= maxAlloc
	}
	if !fits(length) {
		panic(errorString("makeslice: len out of range"))
	}
	if !fits(capacity) || capacity < length {
		panic(errorString("makeslice: cap out of range"))
	}
	return newarray(t, capacity)
}

//go:linkname growslice
func growslice(old unsafe.Pointer, length, oldCapacity, added int, t *_type) slice {
	array, capacity := growSlice(old, length, oldCapacity, added, t)
	return slice{array, length, capacity}
}

//go:linkname typedslicecopy
func typedslicecopy(t *_type, to unsafe.Pointer, toLength int, from unsafe.Pointer, fromLength int) int {
	count := min(toLength, fromLength)
	copyValues(t, to, from, count)
	return count
}

//go:linkname typedmemclr
func typedmemclr(t *_type, p unsafe.Pointer) { clearValues(t, p, 1) }

func bytesAt(p unsafe.Pointer, size uintptr) []byte {
	return *(*[]byte)(unsafe.Pointer(&slice{p, int(size), int(size)}))
}

//go:linkname memequal
func memequal(a, b unsafe.Pointer, size uintptr) bool {
	return string(bytesAt(a, size)) == string(bytesAt(b, size))
}

//go:linkname memclrNoHeapPointers
func memclrNoHeapPointers(p unsafe.Pointer, size uintptr) { clear(bytesAt(p, size)) }

//go:linkname memclrHasPointers
func memclrHasPointers(p unsafe.Pointer, size uintptr) {
	clear(unsafe.Slice((*unsafe.Pointer)(p), size/unsafe.Sizeof(p)))
}

//go:linkname add
func add(p unsafe.Pointer, offset uintptr) unsafe.Pointer { return unsafe.Add(p, offset) }

//go:linkname noescape
func noescape(p unsafe.Pointer) unsafe.Pointer { return abi.NoEscape(p) }

//go:linkname convT64
func convT64(value uint64) unsafe.Pointer { return unsafe.Pointer(&value) }

//go:linkname convTstring
func convTstring(value string) unsafe.Pointer { return unsafe.Pointer(&value) }

//go:linkname convTslice
func convTslice(value []byte) unsafe.Pointer { return unsafe.Pointer(&value) }

//go:linkname getitab
func getitab(inter, t *_type, mayFail bool) *itab {
	tab := findItab(inter, t)
	if tab == nil && !mayFail {
		panicTypeAssert(t, inter, nil)
	}
	return tab
}

//go:linkname stringHash
func stringHash(text string, seed uintptr) uintptr { return strhash(unsafe.Pointer(&text), seed) }

//go:linkname bytesHash
func bytesHash(bytes []byte, seed uintptr) uintptr {
	return memhash(unsafe.Pointer(unsafe.SliceData(bytes)), seed, uintptr(len(bytes)))
}

//go:linkname callers
//go:noinline
func callers(skip int, counters []uintptr) int { return Callers(skip+2, counters) }

//go:linkname nanotime1
func nanotime1() int64 { return nanotime() }

//go:linkname walltime
func walltime() (seconds int64, nanoseconds int32) {
	now := wallTime()
	return now / 1e9, int32(now % 1e9)
}

//go:linkname procyield
func procyield(uint32) { spin() }

//go:linkname osyield
func osyield() { rawSyscall(sysSchedYield, 0, 0, 0, 0, 0, 0) }

//go:linkname goyield
func goyield() { yield() }
