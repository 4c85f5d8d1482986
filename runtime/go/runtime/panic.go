package runtime

import (
	"internal/runtime/atomic"
	_ "unsafe" // for go:linkname
)

// A panicRecord is a panic or Goexit in progress. It begins like rt::Panic.
type panicRecord struct {
	link      *panicRecord
	value     any
	_         uintptr
	goexit    bool
	recovered bool
	// The next newer panic has the same value.
	repanicked bool
}

//go:linkname beginPanic gort_begin_panic
//go:noescape
func beginPanic(p *panicRecord)

//go:linkname newestPanic gort_newest_panic
func newestPanic() *panicRecord

//go:linkname takeDeferredCall gort_take_deferred_call
func takeDeferredCall() func()

//go:linkname endPanic gort_end_panic
func endPanic()

//go:linkname isAnyPanicking gort_is_any_panicking
func isAnyPanicking() bool

//go:linkname endGoexit gort_end_goexit
func endGoexit()

// allowsNilPanic is the setting panicnil of GODEBUG.
var allowsNilPanic atomic.Bool

// A PanicNilError is what panic(nil) panics with, unless GODEBUG has panicnil=1.
type PanicNilError struct {
	// No other package can convert its own type to this one.
	_ [0]*PanicNilError
}

func (*PanicNilError) Error() string {
	return "panic called with nil argument"
}

func (*PanicNilError) RuntimeError() {}

// Package testing looks for this name in tracebacks.
//
//go:linkname gopanic gort_panic
//go:noinline
func gopanic(value any) {
	if value == nil {
		if allowsNilPanic.Load() {
			countNonDefault("panicnil")
		} else {
			value = new(PanicNilError)
		}
	}
	p := panicRecord{value: value}
	beginPanic(&p)
	for call := takeDeferredCall(); call != nil; call = takeDeferredCall() {
		call()
		if p.recovered {
			endPanic()
			// The panic interrupted a Goexit, which now goes on.
			Goexit()
		}
	}
	dieOfPanic()
	KeepAlive(&p)
}

// Goexit runs the calling goroutine's deferred calls and ends it.
//
//go:noinline
func Goexit() {
	p := panicRecord{goexit: true}
	beginPanic(&p)
	for call := takeDeferredCall(); call != nil; call = takeDeferredCall() {
		call()
	}
	endGoexit()
	KeepAlive(&p)
}

// dieOfPanic reports the goroutine's panics, oldest first.
//
//go:noinline
func dieOfPanic() {
	newest := newestPanic()
	deadlock, _ := newest.value.(synctestDeadlockError)
	describePanics(newest)
	beginDying()
	printPanics(newest)
	die(blamePanic, deadlock.bubble)
}

// describePanics replaces the values that have a text by that text. It runs the
// program's code, so it comes before any printing.
func describePanics(newest *panicRecord) {
	defer func() {
		const prefix = "panic while printing panic value: "
		switch value := recover().(type) {
		case nil:
		case string:
			throw(prefix + value)
		default:
			throw(prefix + "type " + toRType(efaceOf(&value)._type).string())
		}
	}()
	for p := newest; p != nil; p = p.link {
		if p.link != nil && *efaceOf(&p.link.value) == *efaceOf(&p.value) {
			p.link.repanicked = true
			continue
		}
		switch value := p.value.(type) {
		case error:
			p.value = value.Error()
		case interface{ String() string }:
			p.value = value.String()
		}
	}
}

func printPanics(p *panicRecord) {
	if older := p.link; older != nil {
		printPanics(older)
		if older.repanicked {
			return
		}
		if !older.goexit {
			print("\t")
		}
	}
	if p.goexit {
		return
	}
	print("panic: ")
	printpanicval(p.value)
	switch {
	case p.recovered && p.repanicked:
		print(" [recovered, repanicked]")
	case p.recovered:
		print(" [recovered]")
	}
	print("\n")
}

const nilDereference = "invalid memory address or nil pointer dereference"

// Package math/bits refers to the first two.
var (
	divideError   = error(errorString("integer divide by zero"))
	overflowError = error(errorString("integer overflow"))
	shiftError    = error(errorString("negative shift amount"))
	memoryError   = error(errorString(nilDereference))
)

// Programs count the frames between a panic and its cause, so the functions
// below are as deep as gc's. A dying program looks for the frames of sigpanic
// and panicFault by name.

//go:linkname sigpanic gort_panic_nil
//go:noinline
func sigpanic() { panicmem() }

func panicmem() { panic(memoryError) }

//go:linkname panicFault gort_panic_fault
func panicFault(address uintptr) {
	const nilPageSize = 4096
	if address < nilPageSize {
		panicmem()
	}
	panicmemAddr(address)
}

func panicmemAddr(address uintptr) {
	panic(errorAddressString{msg: nilDereference, addr: address})
}

//go:linkname panicdivide gort_panic_divide
func panicdivide() { panic(divideError) }

//go:linkname panicshift gort_panic_shift
func panicshift() { panic(shiftError) }

//go:linkname panicPlain gort_panic_plain
func panicPlain(text string) { panic(plainError(text)) }

//go:linkname panicError gort_panic_error
func panicError(text string) { panic(errorString(text)) }
