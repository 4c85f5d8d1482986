package runtime

import (
	"internal/goarch"
	"unsafe"
)

// The hooks of reflect and internal/reflectlite. Those for maps are in GOROOT's
// map.go, and those for offsets and plain copies in runtime/Reflect.

//go:linkname reflect_unsafe_New reflect.unsafe_New
func reflect_unsafe_New(t *_type) unsafe.Pointer { return newobject(t) }

//go:linkname reflectlite_unsafe_New internal/reflectlite.unsafe_New
func reflectlite_unsafe_New(t *_type) unsafe.Pointer { return newobject(t) }

//go:linkname reflect_unsafe_NewArray reflect.unsafe_NewArray
func reflect_unsafe_NewArray(t *_type, count int) unsafe.Pointer { return newarray(t, count) }

//go:linkname reflect_typedslicecopy reflect.typedslicecopy
func reflect_typedslicecopy(t *_type, to, from slice) int {
	count := min(to.len, from.len)
	copyValues(t, to.array, from.array, count)
	return count
}

//go:linkname reflect_typedarrayclear reflect.typedarrayclear
func reflect_typedarrayclear(t *_type, p unsafe.Pointer, count int) { clearValues(t, p, count) }

//go:linkname reflect_typedmemclrpartial reflect.typedmemclrpartial
func reflect_typedmemclrpartial(_ *_type, p unsafe.Pointer, _, size uintptr) {
	clear(unsafe.Slice((*unsafe.Pointer)(p), size/goarch.PtrSize))
}

// reflect_growslice keeps the elements between the length and the capacity too.
//
//go:linkname reflect_growslice reflect.growslice
func reflect_growslice(t *_type, old slice, added int) slice {
	length := old.len + added
	array, capacity := growSlice(old.array, length, old.cap, length-old.cap, t)
	clearValues(t, unsafe.Add(array, uintptr(old.cap)*t.Size_), length-old.cap)
	return slice{array, old.len, capacity}
}

//go:linkname reflect_unsafeslice reflect.unsafeslice
func reflect_unsafeslice(t *_type, p unsafe.Pointer, length int) {
	checkUnsafeSlice(p, length, t.Size_)
}

//go:linkname reflect_typehash reflect.typehash
func reflect_typehash(t *_type, p unsafe.Pointer, seed uintptr) uintptr {
	return typehash(t, p, seed)
}

//go:linkname reflect_verifyNotInHeapPtr reflect.verifyNotInHeapPtr
func reflect_verifyNotInHeapPtr(p unsafe.Pointer) bool {
	_, size := findObject(p)
	return size == 0
}

// reflect_gcbits returns a 1 for each word that the collector follows, from
// where pointer points to the last such word of that object.
//
//go:linkname reflect_gcbits reflect.gcbits
func reflect_gcbits(pointer any) (bits []byte) {
	p := efaceOf(&pointer).data
	base, size := findObject(p)
	end := 0
	for offset := uintptr(0); uintptr(p)+offset < base+size; offset += goarch.PtrSize {
		bits = append(bits, 0)
		if holdsPointer(unsafe.Add(p, offset)) {
			end = len(bits)
			bits[end-1] = 1
		}
	}
	return bits[:end]
}

//go:linkname reflect_ifaceE2I reflect.ifaceE2I
func reflect_ifaceE2I(inter *_type, value eface, to *iface) {
	tab := findItab(inter, value._type)
	if tab == nil {
		panicTypeAssert(value._type, inter, nil)
	}
	*to = iface{tab, value.data}
}

//go:linkname reflectlite_ifaceE2I internal/reflectlite.ifaceE2I
func reflectlite_ifaceE2I(inter *_type, value eface, to *iface) {
	reflect_ifaceE2I(inter, value, to)
}

// sortedTypelinks returns the distances of the program's unnamed types from
// imageStart, in the order of their strings.
//
//go:linkname sortedTypelinks gort_sorted_typelinks
func sortedTypelinks() (*int32, int)

//go:linkname imageStart gort_image_start
func imageStart() unsafe.Pointer

var typelinkSections [1]unsafe.Pointer

func init() { typelinkSections[0] = imageStart() }

//go:linkname reflect_typelinks reflect.typelinks
func reflect_typelinks() ([]unsafe.Pointer, [][]int32) {
	distances, count := sortedTypelinks()
	return typelinkSections[:], [][]int32{unsafe.Slice(distances, count)}
}
