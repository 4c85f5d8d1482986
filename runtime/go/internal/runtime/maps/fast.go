package maps

import (
	"internal/abi"
	"unsafe"
)

// The operations on maps whose keys are 4 or 8 plain bytes or a string, and
// whose elements lie in their slots. They take the place of GOROOT's, on the
// same structures, so as to inline the hash and the comparison. Growing and
// reusing tombstones are left to the general code.

type fastKey interface {
	uint32 | uint64 | unsafe.Pointer | string
}

const stringSize = unsafe.Sizeof("")

// hashKey agrees with the Hasher of the map's type.
func hashKey[K fastKey](key K, seed uintptr) uintptr {
	if unsafe.Sizeof(key) == stringSize {
		return HashString(*(*string)(unsafe.Pointer(&key)), seed)
	}
	if unsafe.Sizeof(key) == 4 {
		return HashWord(uint64(*(*uint32)(unsafe.Pointer(&key))), seed, 4)
	}
	return HashWord(*(*uint64)(unsafe.Pointer(&key)), seed, 8)
}

func holdsKey[K fastKey](slot unsafe.Pointer, key K) bool {
	if unsafe.Sizeof(key) != stringSize {
		return *(*K)(slot) == key
	}
	a, b := *(*string)(slot), *(*string)(unsafe.Pointer(&key))
	p, q, size := unsafe.Pointer(unsafe.StringData(a)), unsafe.Pointer(unsafe.StringData(b)), uintptr(len(b))
	switch {
	case len(a) != len(b):
		return false
	case p == q:
		return true
	case 8 <= size && size <= 16:
		return (load64(p, 0)^load64(q, 0))|(load64(p, size-8)^load64(q, size-8)) == 0
	case 4 <= size && size < 8:
		return (load32(p, 0)^load32(q, 0))|(load32(p, size-4)^load32(q, size-4)) == 0
	}
	return a == b
}

// A place is a slot of a group, whose table is nil in a small map.
type place struct {
	table *table
	group groupReference
	index uintptr
	// displaced tells that the search passed a group without an empty slot.
	displaced bool
}

// locate finds the slot of a key. Failing that, it gives the group where the
// search ended. The map has at least a small group.
//
//go:nosplit
func locate[K fastKey](typ *abi.MapType, m *Map, key K, hash uintptr) (at place, found bool) {
	groups := groupsReference{data: m.dirPtr}
	if m.dirLen > 0 {
		at.table = m.directoryAt(m.directoryIndex(hash))
		groups = at.table.groups
	}
	for probe := makeProbeSeq(h1(hash), groups.lengthMask); ; probe = probe.next() {
		at.group = groups.group(typ, probe.offset)
		controls := *at.group.ctrls()
		for match := controls.matchH2(h2(hash)); match != 0; match = match.removeFirst() {
			at.index = match.first()
			if holdsKey(at.group.key(typ, at.index), key) {
				return at, true
			}
		}
		if controls.matchEmpty() != 0 || at.table == nil {
			return at, false
		}
		at.displaced = true
	}
}

func lookup[K fastKey](typ *abi.MapType, m *Map, key K) (unsafe.Pointer, bool) {
	if m != nil && m.used != 0 {
		if m.writing != 0 {
			fatal("concurrent map read and map write")
		}
		if at, found := locate(typ, m, key, hashKey(key, m.seed)); found {
			return at.group.elem(typ, at.index), true
		}
	}
	return unsafe.Pointer(&zeroVal), false
}

// toggleWriting starts or ends a write, and catches some races with others.
func (m *Map) toggleWriting(expected uint8) {
	if m.writing != expected {
		fatal("concurrent map writes")
	}
	m.writing ^= 1
}

func assign[K fastKey](typ *abi.MapType, m *Map, key K) unsafe.Pointer {
	if m == nil {
		panic(errNilAssign)
	}
	m.toggleWriting(0)
	if m.dirPtr == nil {
		m.growToSmall(typ)
	}
	hash := hashKey(key, m.seed)
	at, found := locate(typ, m, key, hash)
	if !found {
		free := at.group.ctrls().matchEmptyOrDeleted()
		if free == 0 || at.table != nil && at.table.growthLeft == 0 || at.displaced && m.tombstonePossible {
			m.toggleWriting(1)
			return assignSlowly(typ, m, key)
		}
		at.index = free.first()
		if at.table != nil {
			// A group with an empty slot has no tombstone.
			at.table.growthLeft--
			at.table.used++
		}
		at.group.ctrls().set(at.index, ctrl(h2(hash)))
		m.used++
	}
	// An equal string replaces the old one, whose bytes may then be freed.
	if !found || unsafe.Sizeof(key) == stringSize {
		*(*K)(at.group.key(typ, at.index)) = key
	}
	m.toggleWriting(1)
	return at.group.elem(typ, at.index)
}

//go:noinline
func assignSlowly[K fastKey](typ *abi.MapType, m *Map, key K) unsafe.Pointer {
	return m.PutSlot(typ, abi.NoEscape(unsafe.Pointer(&key)))
}

func remove[K fastKey](typ *abi.MapType, m *Map, key K) {
	if m == nil || m.used == 0 {
		return
	}
	m.toggleWriting(0)
	if at, found := locate(typ, m, key, hashKey(key, m.seed)); found {
		var zero K
		*(*K)(at.group.key(typ, at.index)) = zero
		typedmemclr(typ.Elem, at.group.elem(typ, at.index))
		control := ctrlEmpty
		if at.table != nil {
			at.table.used--
			// Searches go on past a full group, so it must still seem full.
			if at.group.ctrls().matchEmpty() == 0 {
				control, m.tombstonePossible = ctrlDeleted, true
			} else {
				at.table.growthLeft++
			}
		}
		at.group.ctrls().set(at.index, control)
		if m.used--; m.used == 0 {
			m.seed = uintptr(rand())
		}
	}
	m.toggleWriting(1)
}

//go:linkname element32 runtime.mapaccess1_fast32
func element32(typ *abi.MapType, m *Map, key uint32) unsafe.Pointer {
	element, _ := lookup32(typ, m, key)
	return element
}

//go:linkname lookup32 runtime.mapaccess2_fast32
func lookup32(typ *abi.MapType, m *Map, key uint32) (unsafe.Pointer, bool) {
	return lookup(typ, m, key)
}

//go:linkname assign32 runtime.mapassign_fast32
func assign32(typ *abi.MapType, m *Map, key uint32) unsafe.Pointer { return assign(typ, m, key) }

//go:linkname remove32 runtime.mapdelete_fast32
func remove32(typ *abi.MapType, m *Map, key uint32) { remove(typ, m, key) }

//go:linkname element64 runtime.mapaccess1_fast64
func element64(typ *abi.MapType, m *Map, key uint64) unsafe.Pointer {
	element, _ := lookup64(typ, m, key)
	return element
}

//go:linkname lookup64 runtime.mapaccess2_fast64
func lookup64(typ *abi.MapType, m *Map, key uint64) (unsafe.Pointer, bool) {
	return lookup(typ, m, key)
}

//go:linkname assign64 runtime.mapassign_fast64
func assign64(typ *abi.MapType, m *Map, key uint64) unsafe.Pointer { return assign(typ, m, key) }

//go:linkname remove64 runtime.mapdelete_fast64
func remove64(typ *abi.MapType, m *Map, key uint64) { remove(typ, m, key) }

//go:linkname elementString runtime.mapaccess1_faststr
func elementString(typ *abi.MapType, m *Map, key string) unsafe.Pointer {
	element, _ := lookupString(typ, m, key)
	return element
}

//go:linkname lookupString runtime.mapaccess2_faststr
func lookupString(typ *abi.MapType, m *Map, key string) (unsafe.Pointer, bool) {
	return lookup(typ, m, key)
}

//go:linkname assignString runtime.mapassign_faststr
func assignString(typ *abi.MapType, m *Map, key string) unsafe.Pointer { return assign(typ, m, key) }

//go:linkname removeString runtime.mapdelete_faststr
func removeString(typ *abi.MapType, m *Map, key string) { remove(typ, m, key) }

//go:linkname assignPointer runtime.mapassign_fast64ptr
func assignPointer(typ *abi.MapType, m *Map, key unsafe.Pointer) unsafe.Pointer {
	return assign(typ, m, key)
}
