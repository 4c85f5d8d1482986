package reflect

import (
	"internal/abi"
	"internal/goarch"
	"sync/atomic"
	"unsafe"
)

// Package reflect is built for an ABI without registers, so it keeps a call's
// receiver, arguments and results in one block, the frame. Compiled code has
// them in registers and on the stack, which the stubs in runtime/Reflect show
// as an array of slots. A callPlan maps the one to the other.

const (
	firstFloatSlot = 8
	// The two slots before this one are the stub's frame record.
	firstStackSlot = 18

	intArgRegisters   = 8 - 2*goarch.IsAmd64
	floatArgRegisters = 8
)

// slots is the address of the first slot.
type slots struct{ base unsafe.Pointer }

func (s slots) at(index int) unsafe.Pointer {
	return unsafe.Add(s.base, index*goarch.PtrSize)
}

// A scalarMove pairs a leaf in the frame with its slot.
type scalarMove struct {
	abi.Leaf
	slot int
}

// A blockMove pairs bytes of the frame with the slot for their address.
type blockMove struct {
	offset, size uintptr
	slot         int
}

type callPlan struct {
	scalarArgs    []scalarMove
	blockArgs     []blockMove
	scalarResults []scalarMove
	// blockResults has one element if the results do not fit registers.
	blockResults []blockMove
	stackSlots   int
}

// A slotAssigner hands out slots as the target's C convention does.
type slotAssigner struct{ ints, floats, stack int }

func (a *slotAssigner) next(isFloat bool) int {
	if isFloat && a.floats < floatArgRegisters {
		a.floats++
		return firstFloatSlot + a.floats - 1
	}
	// RISC-V passes further floats as it does integers.
	if (!isFloat || goarch.IsRiscv64 == 1) && a.ints < intArgRegisters {
		a.ints++
		return a.ints - 1
	}
	a.stack++
	return firstStackSlot + a.stack - 1
}

func newCallPlan(t *funcType, hasReceiver bool, resultOffset uintptr) *callPlan {
	plan := new(callPlan)
	var args, results slotAssigner

	leaves, size, fit := t.FlattenResults()
	if !fit {
		plan.blockResults = []blockMove{{resultOffset, size, args.next(false)}}
	}
	for _, leaf := range leaves {
		leaf.Offset += resultOffset
		plan.scalarResults = append(plan.scalarResults, scalarMove{leaf, results.next(leaf.IsFloat())})
	}

	offset := uintptr(0)
	if hasReceiver {
		receiver := abi.Leaf{Size: goarch.PtrSize, Kind: abi.Uint}
		plan.scalarArgs = append(plan.scalarArgs, scalarMove{receiver, args.next(false)})
		offset = goarch.PtrSize
	}
	for _, param := range t.InSlice() {
		offset = align(offset, uintptr(param.Align_))
		if leaves, ok := param.Flatten(offset); ok {
			for _, leaf := range leaves {
				plan.scalarArgs = append(plan.scalarArgs, scalarMove{leaf, args.next(leaf.IsFloat())})
			}
		} else {
			plan.blockArgs = append(plan.blockArgs, blockMove{offset, param.Size_, args.next(false)})
		}
		offset += param.Size_
	}
	plan.stackSlots = args.stack
	return plan
}

// planFor returns the plan for a type that funcLayout made. Frames are never
// compared, so the type's Equal field is free to cache it.
func planFor(frameType *abi.Type) *callPlan {
	cache := (*atomic.Pointer[callPlan])(unsafe.Pointer(&frameType.Equal))
	if plan := cache.Load(); plan != nil {
		return plan
	}
	layoutCache.Range(func(key, value any) bool {
		layout := value.(layoutType)
		if layout.t != frameType {
			return true
		}
		signature := key.(layoutKey)
		cache.Store(newCallPlan(signature.ftyp, signature.rcvr != nil, layout.abid.retOffset))
		return false
	})
	return cache.Load()
}

// fill copies leaves from a frame to their slots.
func (s slots) fill(moves []scalarMove, frame unsafe.Pointer) {
	for _, move := range moves {
		from := unsafe.Add(frame, move.Offset)
		var word uint64
		switch {
		case move.Size == 8:
			word = *(*uint64)(from)
		case move.Size == 1:
			word = uint64(*(*uint8)(from))
		case move.Size == 2:
			word = uint64(*(*uint16)(from))
		case move.Kind == abi.Float32:
			// RISC-V wants a float32 boxed in a NaN; the others ignore these bits.
			word = uint64(*(*uint32)(from)) | 0xffffffff<<32
		default:
			word = uint64(*(*int32)(from))
		}
		*(*uint64)(s.at(move.slot)) = word
	}
}

// spill copies leaves from their slots to a frame.
func (s slots) spill(moves []scalarMove, frame unsafe.Pointer) {
	for _, move := range moves {
		from, to := s.at(move.slot), unsafe.Add(frame, move.Offset)
		switch {
		case move.Size == 8:
			*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
		case move.Size == 4:
			*(*uint32)(to) = *(*uint32)(from)
		case move.Size == 2:
			*(*uint16)(to) = *(*uint16)(from)
		case move.Kind == abi.Bool:
			// Among several results, only a bool's lowest bit is defined.
			*(*uint8)(to) = *(*uint8)(from) & 1
		default:
			*(*uint8)(to) = *(*uint8)(from)
		}
	}
}

// point puts the addresses of blocks of a frame in their slots.
func (s slots) point(moves []blockMove, frame unsafe.Pointer) {
	for _, move := range moves {
		*(*unsafe.Pointer)(s.at(move.slot)) = unsafe.Add(frame, move.offset)
	}
}

// block returns the address that the slot of a block holds.
func (s slots) block(move blockMove) unsafe.Pointer {
	return *(*unsafe.Pointer)(s.at(move.slot))
}
