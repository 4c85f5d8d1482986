package runtime

import (
	"internal/abi"
	"internal/goarch"
	"internal/runtime/atomic"
	"unsafe"
)

// Finalizers, cleanups and weak pointers. Each is a special record that the
// heap attaches to an address; see runtime/Heap/Specials.h.

type specialKind int

const (
	specialFinalizer specialKind = iota
	specialCleanup
	specialWeakHandle
)

// addSpecial returns the payload of an equal record, if there is one already.
//
//go:linkname addSpecial gort_add_special
func addSpecial(kind specialKind, object unsafe.Pointer, id uint64, payload unsafe.Pointer) unsafe.Pointer

//go:linkname findSpecial gort_find_special
func findSpecial(kind specialKind, object unsafe.Pointer, id uint64) unsafe.Pointer

//go:linkname removeSpecial gort_remove_special
func removeSpecial(kind specialKind, address uintptr, id uint64)

//go:linkname awaitSpecial gort_await_special
func awaitSpecial(kind specialKind)

//go:linkname takeSpecial gort_take_special
func takeSpecial(kind specialKind) (payload, object unsafe.Pointer)

//go:linkname countDueSpecials gort_count_due_specials
func countDueSpecials(kind specialKind) uint64

// A runner is the goroutine that calls the finalizers, or the cleanups, that are
// due. Their payload is a func(object unsafe.Pointer).
type runner struct {
	kind     specialKind
	started  atomic.Uint32
	executed atomic.Uint64
}

var (
	finalizers = runner{kind: specialFinalizer}
	cleanups   = runner{kind: specialCleanup}
)

// add reports whether the record is new.
func (r *runner) add(object unsafe.Pointer, id uint64, call func(unsafe.Pointer)) bool {
	if r.started.Load() == 0 && r.started.CompareAndSwap(0, 1) {
		goSystem(r.run)
	}
	payload := *(*unsafe.Pointer)(unsafe.Pointer(&call))
	return addSpecial(r.kind, object, id, payload) == payload
}

func (r *runner) run() {
	for {
		awaitSpecial(r.kind)
		setSystemGoroutine(false)
		for r.runNext() {
			r.executed.Add(1)
		}
		setSystemGoroutine(true)
		wipeStack()
	}
}

// runNext has a frame of its own, so that the runner waits without the object.
//
//go:noinline
func (r *runner) runNext() bool {
	payload, object := takeSpecial(r.kind)
	if payload != nil {
		(*(*func(unsafe.Pointer))(unsafe.Pointer(&payload)))(object)
	}
	return payload != nil
}

// wipeStack zeroes the stack below its caller. The frames that come to lie there
// have gaps, in which the collector would take old words for pointers.
//
//go:linkname wipeStack gort_wipe_stack
func wipeStack()

// awaitIdle reports whether all that is due has run within a time.
func (r *runner) awaitIdle(nanoseconds int64) bool {
	for start := nanotime(); r.executed.Load() < countDueSpecials(r.kind); Gosched() {
		if nanotime()-start > nanoseconds {
			return false
		}
	}
	return true
}

//go:linkname sync_awaitCleanups sync_test.runtime_blockUntilEmptyCleanupQueue
func sync_awaitCleanups(timeout int64) bool { return cleanups.awaitIdle(timeout) }

//go:linkname unique_awaitCleanups unique.runtime_blockUntilEmptyCleanupQueue
func unique_awaitCleanups(timeout int64) bool { return cleanups.awaitIdle(timeout) }

// SetFinalizer arranges for finalizer(obj) to be called once obj is unreachable,
// or withdraws that if finalizer is nil. obj points to the start of an object.
func SetFinalizer(obj any, finalizer any) {
	object, function := efaceOf(&obj), efaceOf(&finalizer)
	if object._type == nil {
		throw("runtime.SetFinalizer: first argument is nil")
	}
	if object._type.Kind() != abi.Pointer {
		throw("runtime.SetFinalizer: first argument is " + toRType(object._type).string() + ", not pointer")
	}
	if object.data == nil {
		throw("runtime.SetFinalizer: pointer not in allocated block")
	}
	base, size := findObject(object.data)
	if size == 0 {
		return
	}
	// gc cannot tell where a small object without pointers starts.
	if element := object._type.Elem(); uintptr(object.data) != base && (element.Pointers() || element.Size_ >= 16) {
		throw("runtime.SetFinalizer: pointer not at beginning of allocated block")
	}
	if function._type == nil {
		removeSpecial(specialFinalizer, uintptr(object.data), 0)
		KeepAlive(obj)
	} else if !finalizers.add(object.data, 0, adaptFinalizer(object._type, *function)) {
		throw("runtime.SetFinalizer: finalizer already set")
	}
}

// adaptFinalizer wraps a function that can take a pointer of type t.
func adaptFinalizer(t *_type, function eface) func(unsafe.Pointer) {
	signature := function._type.FuncType()
	if signature == nil {
		throw("runtime.SetFinalizer: second argument is " + toRType(function._type).string() + ", not a function")
	}
	refuse := func(reason string) {
		throw("runtime.SetFinalizer: cannot pass " + toRType(t).string() + " to finalizer " +
			toRType(function._type).string() + reason)
	}
	if signature.IsVariadic() {
		refuse(" because dotdotdot")
	}
	if signature.NumIn() != 1 {
		refuse("")
	}

	// header is the word that an interface has before the pointer.
	var header unsafe.Pointer
	switch param := signature.In(0); param.Kind() {
	case abi.Pointer:
		if param != t && (param.Elem() != t.Elem() || param.HasName() && t.HasName()) {
			refuse("")
		}
	case abi.Interface:
		header = unsafe.Pointer(t)
		if param.NumMethod() != 0 {
			header = unsafe.Pointer(findItab(param, t))
		}
		if header == nil {
			refuse("")
		}
	default:
		refuse("")
	}

	// A function ignores registers that it does not expect, and so does a caller.
	call := *(*func(a, b, c unsafe.Pointer))(unsafe.Pointer(&function.data))
	_, resultSize, resultsFit := signature.FlattenResults()
	return func(object unsafe.Pointer) {
		first, second := object, object
		if header != nil {
			first = header
		}
		if resultsFit {
			call(first, second, nil)
		} else {
			results := make([]unsafe.Pointer, resultSize/goarch.PtrSize+1)
			call(unsafe.Pointer(&results[0]), first, second)
		}
	}
}

// A Cleanup is a handle on a call that AddCleanup arranged.
type Cleanup struct {
	id      uint64
	address uintptr
}

var lastCleanupID atomic.Uint64

// AddCleanup arranges for cleanup(arg) to be called some time after the object
// that ptr points into has been freed.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	var argPointer unsafe.Pointer
	if kind := abi.TypeFor[S]().Kind(); kind == abi.Pointer || kind == abi.UnsafePointer {
		argPointer = *(*unsafe.Pointer)(unsafe.Pointer(&arg))
	}
	closure := *(*unsafe.Pointer)(unsafe.Pointer(&cleanup))
	return addCleanup(unsafe.Pointer(ptr), argPointer, closure, func(unsafe.Pointer) { cleanup(arg) })
}

// addCleanup refuses the plainest cases of a cleanup that keeps its object alive.
func addCleanup(object, arg, closure unsafe.Pointer, call func(unsafe.Pointer)) Cleanup {
	if object == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	if object == arg {
		panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
	}
	base, size := findObject(object)
	if size == 0 {
		return Cleanup{}
	}
	if uintptr(arg)-base < size {
		panic("runtime.AddCleanup: ptr is within arg, cleanup will never run")
	}
	_, closureSize := findObject(closure)
	for offset := uintptr(0); offset < closureSize; offset += goarch.PtrSize {
		if word := unsafe.Add(closure, offset); holdsPointer(word) && *(*uintptr)(word)-base < size {
			panic("runtime.AddCleanup: cleanup function closes over ptr, cleanup will never run")
		}
	}
	id := lastCleanupID.Add(1)
	cleanups.add(object, id, call)
	return Cleanup{id, uintptr(object)}
}

// Stop cancels the call, unless it is already due.
func (c Cleanup) Stop() {
	if c.id != 0 {
		removeSpecial(specialCleanup, c.address, c.id)
	}
}

// weak_register returns the one handle of an address: a word that holds it, out
// of the collector's sight, for as long as its object is reachable.
//
//go:linkname weak_register weak.runtime_registerWeakPointer
func weak_register(p unsafe.Pointer) unsafe.Pointer {
	if handle := findSpecial(specialWeakHandle, p, 0); handle != nil {
		return handle
	}
	handle := new(uintptr)
	*handle = uintptr(p)
	return addSpecial(specialWeakHandle, p, 0, unsafe.Pointer(handle))
}
