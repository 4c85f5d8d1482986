package maps

import (
	"internal/abi"
	"unsafe"
)

// The operations on maps with fast keys, whose elements lie in their slots. They
// take the place of GOROOT's, on the same structures. Growing and reusing
// tombstones are left to the general code. Each has a loop of its own over the
// groups, which no call interrupts; the loops are short, so they need no poll.

// search starts on the groups where a hash belongs. A small map has one group
// and no table.
func (m *Map) search(hash uintptr) (*table, groupsReference, probeSeq) {
	if m.dirLen == 0 {
		return nil, groupsReference{data: m.dirPtr}, probeSeq{}
	}
	t := m.directoryAt(m.directoryIndex(hash))
	return t, t.groups, makeProbeSeq(h1(hash), t.groups.lengthMask)
}

//go:nosplit
func lookup[K fastKey](typ *abi.MapType, m *Map, key K) (unsafe.Pointer, bool) {
	if m == nil || m.used == 0 {
		return unsafe.Pointer(&zeroVal), false
	}
	if m.writing != 0 {
		fatal("concurrent map read and map write")
	}
	hash := key.hash(m.seed)
	for t, groups, probe := m.search(hash); ; probe = probe.next() {
		g := groups.group(typ, probe.offset)
		for match := g.ctrls().matchH2(h2(hash)); match != 0; match = match.removeFirst() {
			if key.isAt(g.key(typ, match.first())) {
				return g.elem(typ, match.first()), true
			}
		}
		if g.ctrls().matchEmpty() != 0 || t == nil {
			return unsafe.Pointer(&zeroVal), false
		}
	}
}

// toggleWriting starts or ends a write, and catches some races with others.
func (m *Map) toggleWriting(expected uint8) {
	if m.writing != expected {
		fatal("concurrent map writes")
	}
	m.writing ^= 1
}

//go:nosplit
func assign[K fastKey](typ *abi.MapType, m *Map, key K) unsafe.Pointer {
	if m == nil {
		panic(errNilAssign)
	}
	m.toggleWriting(0)
	if m.dirPtr == nil {
		m.growToSmall(typ)
	}
	hash := key.hash(m.seed)
	for t, groups, probe := m.search(hash); ; probe = probe.next() {
		g := groups.group(typ, probe.offset)
		for match := g.ctrls().matchH2(h2(hash)); match != 0; match = match.removeFirst() {
			if slot := g.key(typ, match.first()); key.isAt(slot) {
				key.storeAt(typ, slot, false)
				m.toggleWriting(1)
				return unsafe.Add(slot, typ.ElemOff)
			}
		}
		empty := g.ctrls().matchEmpty()
		if empty == 0 && t != nil {
			continue
		}
		if empty == 0 || t != nil && t.growthLeft == 0 || probe.index != 0 && m.tombstonePossible {
			m.toggleWriting(1)
			return key.putSlot(typ, m)
		}
		if t != nil {
			t.growthLeft--
			t.used++
		}
		m.used++
		key.storeAt(typ, g.key(typ, empty.first()), true)
		g.ctrls().set(empty.first(), ctrl(h2(hash)))
		m.toggleWriting(1)
		return g.elem(typ, empty.first())
	}
}

//go:nosplit
func remove[K fastKey](typ *abi.MapType, m *Map, key K) {
	if m == nil || m.used == 0 {
		return
	}
	m.toggleWriting(0)
	hash := key.hash(m.seed)
	for t, groups, probe := m.search(hash); ; probe = probe.next() {
		g := groups.group(typ, probe.offset)
		for match := g.ctrls().matchH2(h2(hash)); match != 0; match = match.removeFirst() {
			if key.isAt(g.key(typ, match.first())) {
				m.vacate(typ, t, g, match.first())
				m.toggleWriting(1)
				return
			}
		}
		if g.ctrls().matchEmpty() != 0 || t == nil {
			m.toggleWriting(1)
			return
		}
	}
}

func (m *Map) vacate(typ *abi.MapType, t *table, g groupReference, index uintptr) {
	if typ.Key.Pointers() {
		typedmemclr(typ.Key, g.key(typ, index))
	}
	// The next key in this slot starts from a zero element.
	typedmemclr(typ.Elem, g.elem(typ, index))
	control := ctrlEmpty
	if t != nil {
		t.used--
		// Searches go on past a full group, so it must still seem full.
		if g.ctrls().matchEmpty() == 0 {
			control, m.tombstonePossible = ctrlDeleted, true
		} else {
			t.growthLeft++
		}
	}
	g.ctrls().set(index, control)
	if m.used--; m.used == 0 {
		m.seed = uintptr(rand())
	}
}
