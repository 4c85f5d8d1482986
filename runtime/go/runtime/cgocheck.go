package runtime

import (
	"internal/abi"
	"internal/goarch"
	"unsafe"
)

// The rules of "Passing pointers" in the documentation of cgo: C may be given a
// pointer to Go's memory, but the pointers in that memory must be pinned.

var checksCgo bool

// cgoCheckPointer checks an argument. cgo narrows the memory in question with
// extent: true for the variable that it points to, or the array or slice whose
// element that is. Otherwise it is the whole object.
//
//go:linkname cgoCheckPointer
func cgoCheckPointer(argument, extent any) {
	if checksCgo && !mayPass(efaceOf(&argument), efaceOf(&extent)) {
		panic(errorString("argument of cgo function has Go pointer to unpinned Go pointer"))
	}
}

func mayPass(argument, extent *eface) bool {
	t := argument._type
	if extent._type == nil || (t.Kind() != abi.Pointer && t.Kind() != abi.UnsafePointer) {
		return isShareable(t, argument.address(), true)
	}
	if baseOf(argument.data) == nil {
		return true
	}
	switch kind := extent._type.Kind(); {
	case kind == abi.Slice:
		return isShareable(extent._type, extent.data, true)
	case kind == abi.Array:
		return isShareable(extent._type, extent.address(), false)
	case kind == abi.Pointer:
		return isShareable(extent._type.Elem(), extent.data, false)
	case t.Kind() == abi.Pointer:
		return isShareable(t.Elem(), argument.data, false)
	}
	return holdsOnlyPinned(argument.data)
}

// cgoCheckResult checks a result of an exported function.
//
//go:linkname cgoCheckResult
func cgoCheckResult(result any) {
	if value := efaceOf(&result); checksCgo && value._type != nil && !isShareable(value._type, value.address(), false) {
		panic(errorString("result of Go function called from cgo is unpinned Go pointer or points to unpinned Go pointer"))
	}
}

// address returns where the interface's value lies.
func (e *eface) address() unsafe.Pointer {
	if e._type.IsDirectIface() {
		return unsafe.Pointer(&e.data)
	}
	return e.data
}

// isShareable reports whether C may see the value of type t at p. The call
// itself pins what an argument points to directly.
func isShareable(t *_type, p unsafe.Pointer, isArgument bool) bool {
	if !t.Pointers() {
		return true
	}
	isPinned := func(target unsafe.Pointer) bool { return isArgument || !isUnpinned(target) }
	first := *(*unsafe.Pointer)(p)
	switch t.Kind() {
	case abi.Array:
		return areShareable(t.Elem(), p, t.Len(), isArgument)
	case abi.Struct:
		for _, field := range t.StructType().Fields {
			if !isShareable(field.Typ, unsafe.Add(p, field.Offset), isArgument) {
				return false
			}
		}
		return true
	case abi.String:
		return isPinned(first)
	case abi.Slice:
		return baseOf(first) == nil || isPinned(first) && areShareable(t.Elem(), first, (*slice)(p).cap, false)
	case abi.Pointer, abi.UnsafePointer:
		return isPinned(first) && holdsOnlyPinned(first)
	case abi.Interface:
		data := (*eface)(p).data
		return isPinned(data) && holdsOnlyPinned(data)
	case abi.Func:
		return baseOf(first) == nil
	}
	// The insides of a map or a channel cannot be pinned.
	return first == nil
}

func areShareable(t *_type, p unsafe.Pointer, count int, isArgument bool) bool {
	for i := 0; i < count && t.Pointers(); i++ {
		if !isShareable(t, unsafe.Add(p, uintptr(i)*t.Size_), isArgument) {
			return false
		}
	}
	return true
}

//go:linkname mayHoldPointers gort_may_hold_pointers
//go:noescape
func mayHoldPointers(p unsafe.Pointer) bool

// holdsOnlyPinned checks the object of the heap that p points into, if any.
func holdsOnlyPinned(p unsafe.Pointer) bool {
	if !mayHoldPointers(p) {
		return true
	}
	base, size := findObject(p)
	for offset := uintptr(0); offset < size; offset += goarch.PtrSize {
		word := unsafe.Add(p, base-uintptr(p)+offset)
		if holdsPointer(word) && isUnpinned(*(*unsafe.Pointer)(word)) {
			return false
		}
	}
	return true
}
