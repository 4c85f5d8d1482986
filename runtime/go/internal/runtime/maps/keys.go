package maps

import (
	"internal/abi"
	"unsafe"
)

// A fastKey is a key whose hash and comparison the operations inline.
type fastKey interface {
	// hash agrees with the Hasher of the map's type.
	hash(seed uintptr) uintptr
	isAt(slot unsafe.Pointer) bool
	// storeAt fills a new slot, or else refreshes one that holds an equal key.
	storeAt(typ *abi.MapType, slot unsafe.Pointer, isNew bool)
	// putSlot adds the key by the general code.
	putSlot(typ *abi.MapType, m *Map) unsafe.Pointer
}

//go:noinline
func putValue[T any](typ *abi.MapType, m *Map, key T) unsafe.Pointer {
	return m.PutSlot(typ, abi.NoEscape(unsafe.Pointer(&key)))
}

// A wordKey is 4 or 8 bytes that equal only themselves.
type wordKey[T uint32 | uint64 | unsafe.Pointer] struct{ value T }

func (k wordKey[T]) hash(seed uintptr) uintptr {
	return HashWord(uint64(uintptr(k.value)), seed, unsafe.Sizeof(k.value))
}

func (k wordKey[T]) isAt(slot unsafe.Pointer) bool { return *(*T)(slot) == k.value }

func (k wordKey[T]) storeAt(_ *abi.MapType, slot unsafe.Pointer, isNew bool) {
	if isNew {
		*(*T)(slot) = k.value
	}
}

func (k wordKey[T]) putSlot(typ *abi.MapType, m *Map) unsafe.Pointer {
	return putValue(typ, m, k.value)
}

type stringKey string

func (k stringKey) hash(seed uintptr) uintptr { return HashString(string(k), seed) }

func (k stringKey) isAt(slot unsafe.Pointer) bool {
	other := *(*string)(slot)
	p, q := unsafe.Pointer(unsafe.StringData(string(k))), unsafe.Pointer(unsafe.StringData(other))
	return len(k) == len(other) && (p == q || plainKey{p, uintptr(len(k))}.isAt(q))
}

// An equal string replaces the old one, whose bytes may then be freed.
func (k stringKey) storeAt(_ *abi.MapType, slot unsafe.Pointer, _ bool) { *(*stringKey)(slot) = k }

func (k stringKey) putSlot(typ *abi.MapType, m *Map) unsafe.Pointer { return putValue(typ, m, k) }

// A plainKey points to any number of bytes that equal only themselves.
type plainKey struct {
	data unsafe.Pointer
	size uintptr
}

// hasPlainKeys also requires keys and elements to lie in their slots.
func hasPlainKeys(typ *abi.MapType) bool {
	return typ.Key.TFlag&abi.TFlagRegularMemory != 0 && typ.Flags&(abi.MapIndirectKey|abi.MapIndirectElem) == 0
}

func (k plainKey) hash(seed uintptr) uintptr { return HashBytes(k.data, seed, k.size) }

func (k plainKey) isAt(slot unsafe.Pointer) bool {
	switch p, size := k.data, k.size; {
	case 8 <= size && size <= 16:
		return load64(p, 0) == load64(slot, 0) && load64(p, size-8) == load64(slot, size-8)
	case 4 <= size && size < 8:
		return load32(p, 0) == load32(slot, 0) && load32(p, size-4) == load32(slot, size-4)
	}
	return *(*string)(unsafe.Pointer(&k)) == *(*string)(unsafe.Pointer(&plainKey{slot, k.size}))
}

func (k plainKey) storeAt(typ *abi.MapType, slot unsafe.Pointer, isNew bool) {
	if isNew {
		typedmemmove(typ.Key, slot, k.data)
	}
}

func (k plainKey) putSlot(typ *abi.MapType, m *Map) unsafe.Pointer { return m.PutSlot(typ, k.data) }
