package runtime

import (
	"internal/abi"
	"unsafe"
)

// A Pinner keeps objects alive, and lets C be given memory that points to them.
// The heap never moves an object.
type Pinner struct{ objects *pinnedObjects }

// pinnedObjects has a finalizer, which notices a Pinner that was dropped early.
type pinnedObjects struct{ bases []unsafe.Pointer }

// pins counts the Pinners of each object, by its base.
var pins struct {
	lock   mutex
	counts map[unsafe.Pointer]int
}

// baseOf returns nil unless p points into the heap.
func baseOf(p unsafe.Pointer) unsafe.Pointer {
	base, size := findObject(p)
	if size == 0 {
		return nil
	}
	return unsafe.Add(p, base-uintptr(p))
}

// isUnpinned reports whether p points to an object that C may not keep.
func isUnpinned(p unsafe.Pointer) bool {
	base := baseOf(p)
	if base == nil {
		return false
	}
	lock(&pins.lock)
	defer unlock(&pins.lock)
	return pins.counts[base] == 0
}

// Pin pins the object that pointer, which must be a pointer, points into.
func (p *Pinner) Pin(pointer any) {
	value := efaceOf(&pointer)
	if value._type == nil {
		panic(errorString("runtime.Pinner: argument is nil"))
	}
	if kind := value._type.Kind(); kind != abi.Pointer && kind != abi.UnsafePointer {
		panic(errorString("runtime.Pinner: argument is not a pointer: " + toRType(value._type).string()))
	}
	base := baseOf(value.data)
	if base == nil {
		return
	}
	if p.objects == nil {
		p.objects = new(pinnedObjects)
		SetFinalizer(p.objects, func(objects *pinnedObjects) {
			if len(objects.bases) != 0 {
				panic(errorString("runtime.Pinner: found leaking pinned pointer; forgot to call Unpin()?"))
			}
		})
	}
	p.objects.bases = append(p.objects.bases, base)

	lock(&pins.lock)
	defer unlock(&pins.lock)
	if pins.counts == nil {
		pins.counts = map[unsafe.Pointer]int{}
	}
	pins.counts[base]++
}

// Unpin unpins all the objects of p.
func (p *Pinner) Unpin() {
	if p.objects == nil {
		return
	}
	lock(&pins.lock)
	defer unlock(&pins.lock)
	for _, base := range p.objects.bases {
		if pins.counts[base]--; pins.counts[base] == 0 {
			delete(pins.counts, base)
		}
	}
	clear(p.objects.bases)
	p.objects.bases = p.objects.bases[:0]
}
