package runtime

import "unsafe"

// What the Go files of `go tool cgo` call, and Go's half of runtime/Cgo.

//go:linkname usesCgo gort_uses_cgo
func usesCgo() bool

//go:linkname callC gort_call_c
func callC(function, argument unsafe.Pointer) int32

//go:linkname cgocall
func cgocall(function, argument unsafe.Pointer) int32 { return callC(function, argument) }

//go:linkname stackBeforeC gort_stack_before_c
func stackBeforeC() uintptr

//go:linkname abandonC gort_abandon_c
func abandonC(stackBefore uintptr)

//go:linkname cgocallback
func cgocallback(function func(unsafe.Pointer), argument unsafe.Pointer, isAllowed bool) {
	stackBefore, hasReturned := stackBeforeC(), false
	defer func() {
		if !hasReturned {
			abandonC(stackBefore)
		}
	}()
	if !isAllowed {
		panic("runtime: function marked with #cgo nocallback called back into Go")
	}
	function(argument)
	hasReturned = true
}

//go:linkname forbidCallbacks gort_forbid_callbacks
func forbidCallbacks(forbids bool)

//go:linkname cgoNoCallback
func cgoNoCallback(forbids bool) { forbidCallbacks(forbids) }

// Generated code calls the next two only if this is set. They make a value
// escape, or merely keep it alive.
//
//go:linkname cgoAlwaysFalse
var cgoAlwaysFalse bool

//go:linkname cgoUse
//go:noinline
func cgoUse(value any) {
	usedByC = value
	throw("cgoUse should not be called")
}

var usedByC any

//go:linkname cgoKeepAlive
//go:noinline
func cgoKeepAlive(value any) {
	KeepAlive(value)
	throw("cgoKeepAlive should not be called")
}

//go:linkname gostringn
func gostringn(text *byte, length int) string { return string(unsafe.Slice(text, length)) }

//go:linkname gobytes
func gobytes(data *byte, length int) []byte {
	if length < 0 {
		panic(errorString("gobytes: length out of range"))
	}
	return append([]byte{}, unsafe.Slice(data, length)...)[:length:length]
}

// callLibc returns the errno of a function that has failed, or zero.
//
//go:linkname callLibc gort_call_libc
func callLibc(function unsafe.Pointer, a, b, c uintptr) uintptr

//go:linkname syscall_cgocaller syscall.cgocaller
func syscall_cgocaller(function unsafe.Pointer, arguments ...uintptr) uintptr {
	var all [3]uintptr
	copy(all[:], arguments)
	return callLibc(function, all[0], all[1], all[2])
}

//go:linkname libcSetenv setenv
var libcSetenv byte

//go:linkname libcUnsetenv unsetenv
var libcUnsetenv byte

//go:linkname libcClearenv clearenv
var libcClearenv byte

// changeEnvironmentOfC calls one of those, which takes what it needs of the rest.
func changeEnvironmentOfC(function *byte, name, value string) {
	if !usesCgo() {
		return
	}
	const overwrites = 1
	text := []byte(name + "\x00" + value + "\x00")
	callLibc(unsafe.Pointer(function), uintptr(unsafe.Pointer(&text[0])),
		uintptr(unsafe.Pointer(&text[len(name)+1])), overwrites)
}

//go:linkname cgoCallCount gort_cgo_call_count
func cgoCallCount() int64

// NumCgoCall returns the number of calls from Go to C, but for those that -flto
// has made direct.
func NumCgoCall() int64 { return cgoCallCount() }

// SetCgoTraceback only checks its version: tracebacks show no frames of C.
func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {
	if version != 0 {
		panic("unsupported version")
	}
}
