package reflect

import (
	"internal/abi"
	"internal/goarch"
	"runtime"
	"unsafe"
)

// Calls between package reflect's frames and compiled code. Tracebacks and
// recover skip the functions whose names begin with "bridge", as wrappers.

// callWithSlots loads the registers and the stack from slots, calls the func
// value fn, and stores the result registers in slots.
//
//go:linkname callWithSlots gort_call_with_slots
//go:noescape
func callWithSlots(fn, slots unsafe.Pointer, stackSlots int)

// stackRoom returns how many bytes of its segment lie below the caller.
//
//go:linkname stackRoom gort_stack_room
func stackRoom() int

//go:linkname bridgeCall runtime.reflectcall
func bridgeCall(frameType *abi.Type, fn, frame unsafe.Pointer, _, _, _ uint32, _ *abi.RegArgs) {
	plan := planFor(frameType)
	// The collector ignores a word that is not the pointer it is said to be.
	var local [firstStackSlot + 14]unsafe.Pointer
	s := slots{abi.NoEscape(unsafe.Pointer(&local))}
	count := firstStackSlot + plan.stackSlots
	if count > len(local) {
		s.base = unsafe.Pointer(&make([]unsafe.Pointer, count)[0])
	}
	s.point(plan.blockResults, frame)
	s.point(plan.blockArgs, frame)
	s.fill(plan.scalarArgs, frame)
	if count > len(local) {
		bridgeLongCall(fn, s, plan.stackSlots)
	} else {
		callWithSlots(fn, s.base, plan.stackSlots)
	}
	s.spill(plan.scalarResults, frame)
	runtime.KeepAlive(&local)
}

// bridgeLongCall makes a call whose arguments may not fit the slack of a stack
// segment. Segments double, so descending reaches one with room enough.
//
//go:noinline
func bridgeLongCall(fn unsafe.Pointer, s slots, stackSlots int) {
	if stackRoom() > stackSlots*goarch.PtrSize {
		callWithSlots(fn, s.base, stackSlots)
	} else {
		bridgeLongCall(fn, s, stackSlots)
	}
}

// bridgeMakeFunc is called by makeFuncStub.
//
//go:linkname bridgeMakeFunc
func bridgeMakeFunc(closure *makeFuncImpl, s slots) {
	var local localFrame
	plan, frame := s.receive(closure.ftyp, &local)
	var done bool
	var none abi.RegArgs
	callReflect(closure, frame, &done, &none)
	s.reply(plan, frame)
	runtime.KeepAlive(&local)
}

// bridgeMethodValue is called by methodValueCall.
//
//go:linkname bridgeMethodValue
func bridgeMethodValue(closure *methodValue, s slots) {
	_, t, _ := methodReceiver("call", closure.rcvr, closure.method)
	var local localFrame
	plan, frame := s.receive(t, &local)
	var done bool
	var none abi.RegArgs
	callMethod(closure, frame, &done, &none)
	s.reply(plan, frame)
	runtime.KeepAlive(&local)
}

// localFrame saves the allocation of a small frame.
type localFrame [16]unsafe.Pointer

// receive builds the frame of an incoming call of a function of type t.
func (s slots) receive(t *funcType, local *localFrame) (*callPlan, unsafe.Pointer) {
	frameType, _, _ := funcLayout(t, nil)
	plan := planFor(frameType)
	frame := abi.NoEscape(unsafe.Pointer(local))
	if frameType.Size_ > unsafe.Sizeof(*local) {
		frame = unsafe_New(frameType)
	}
	s.spill(plan.scalarArgs, frame)
	for _, move := range plan.blockArgs {
		memmove(unsafe.Add(frame, move.offset), s.block(move), move.size)
	}
	return plan, frame
}

// reply hands the results in a frame to the caller.
func (s slots) reply(plan *callPlan, frame unsafe.Pointer) {
	for _, move := range plan.blockResults {
		memmove(s.block(move), unsafe.Add(frame, move.offset), move.size)
	}
	s.fill(plan.scalarResults, frame)
}
