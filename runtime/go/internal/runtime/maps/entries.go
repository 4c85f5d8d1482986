package maps

import (
	"internal/abi"
	"unsafe"
)

// What compiled code calls, and what package runtime supplies.

func fatal(message string)
func rand() uint64
func newobject(typ *abi.Type) unsafe.Pointer
func newarray(typ *abi.Type, count int) unsafe.Pointer

//go:noescape
func typedmemmove(typ *abi.Type, to, from unsafe.Pointer)

//go:noescape
func typedmemclr(typ *abi.Type, p unsafe.Pointer)

//go:linkname errNilAssign
var errNilAssign error

//go:linkname zeroVal runtime.zeroVal
var zeroVal [abi.ZeroValSize]byte

//go:linkname elementAny runtime.mapaccess1
func elementAny(typ *abi.MapType, m *Map, key unsafe.Pointer) unsafe.Pointer {
	element, _ := lookupAny(typ, m, key)
	return element
}

//go:linkname lookupAny runtime.mapaccess2
func lookupAny(typ *abi.MapType, m *Map, key unsafe.Pointer) (unsafe.Pointer, bool) {
	if hasPlainKeys(typ) {
		return lookup(typ, m, plainKey{key, typ.Key.Size_})
	}
	if m == nil || m.used == 0 {
		// A key that cannot be hashed panics even if there is nothing to find.
		if err := mapKeyError(typ, key); err != nil {
			panic(err)
		}
	} else if element, ok := m.Get(typ, key); ok {
		return element, true
	}
	return unsafe.Pointer(&zeroVal), false
}

//go:linkname assignAny runtime.mapassign
func assignAny(typ *abi.MapType, m *Map, key unsafe.Pointer) unsafe.Pointer {
	if hasPlainKeys(typ) {
		return assign(typ, m, plainKey{key, typ.Key.Size_})
	}
	if m == nil {
		panic(errNilAssign)
	}
	return m.PutSlot(typ, key)
}

//go:linkname element32 runtime.mapaccess1_fast32
func element32(typ *abi.MapType, m *Map, key uint32) unsafe.Pointer {
	element, _ := lookup32(typ, m, key)
	return element
}

//go:linkname lookup32 runtime.mapaccess2_fast32
func lookup32(typ *abi.MapType, m *Map, key uint32) (unsafe.Pointer, bool) {
	return lookup(typ, m, wordKey[uint32]{key})
}

//go:linkname assign32 runtime.mapassign_fast32
func assign32(typ *abi.MapType, m *Map, key uint32) unsafe.Pointer {
	return assign(typ, m, wordKey[uint32]{key})
}

//go:linkname remove32 runtime.mapdelete_fast32
func remove32(typ *abi.MapType, m *Map, key uint32) { remove(typ, m, wordKey[uint32]{key}) }

//go:linkname element64 runtime.mapaccess1_fast64
func element64(typ *abi.MapType, m *Map, key uint64) unsafe.Pointer {
	element, _ := lookup64(typ, m, key)
	return element
}

//go:linkname lookup64 runtime.mapaccess2_fast64
func lookup64(typ *abi.MapType, m *Map, key uint64) (unsafe.Pointer, bool) {
	return lookup(typ, m, wordKey[uint64]{key})
}

//go:linkname assign64 runtime.mapassign_fast64
func assign64(typ *abi.MapType, m *Map, key uint64) unsafe.Pointer {
	return assign(typ, m, wordKey[uint64]{key})
}

//go:linkname remove64 runtime.mapdelete_fast64
func remove64(typ *abi.MapType, m *Map, key uint64) { remove(typ, m, wordKey[uint64]{key}) }

//go:linkname elementString runtime.mapaccess1_faststr
func elementString(typ *abi.MapType, m *Map, key string) unsafe.Pointer {
	element, _ := lookupString(typ, m, key)
	return element
}

//go:linkname lookupString runtime.mapaccess2_faststr
func lookupString(typ *abi.MapType, m *Map, key string) (unsafe.Pointer, bool) {
	return lookup(typ, m, stringKey(key))
}

//go:linkname assignString runtime.mapassign_faststr
func assignString(typ *abi.MapType, m *Map, key string) unsafe.Pointer {
	return assign(typ, m, stringKey(key))
}

//go:linkname removeString runtime.mapdelete_faststr
func removeString(typ *abi.MapType, m *Map, key string) { remove(typ, m, stringKey(key)) }

//go:linkname assignPointer runtime.mapassign_fast64ptr
func assignPointer(typ *abi.MapType, m *Map, key unsafe.Pointer) unsafe.Pointer {
	return assign(typ, m, wordKey[unsafe.Pointer]{key})
}
