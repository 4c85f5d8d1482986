package runtime

import _ "unsafe" // for go:linkname

// A blame mirrors rt::Blame.
type blame uint8

const (
	blamePanic blame = iota
	blameProgram
	blameRuntime
)

//go:linkname beginDying gort_begin_dying
func beginDying()

//go:linkname die gort_die
func die(who blame, bubble uint32)

// throw ends a program in which an invariant of the runtime is broken.
func throw(message string) { dieOfError(message, blameRuntime) }

// fatal ends a program whose own mistake cannot be recovered from.
func fatal(message string) { dieOfError(message, blameProgram) }

//go:noinline
func dieOfError(message string, who blame) {
	beginDying()
	print("fatal error: ")
	printindented(message)
	print("\n")
	die(who, 0)
}

//go:linkname syncThrow sync.throw
func syncThrow(message string) { throw(message) }

//go:linkname syncFatal sync.fatal
func syncFatal(message string) { fatal(message) }

//go:linkname internalSyncThrow internal/sync.throw
func internalSyncThrow(message string) { throw(message) }

//go:linkname internalSyncFatal internal/sync.fatal
func internalSyncFatal(message string) { fatal(message) }

//go:linkname randFatal crypto/rand.fatal
func randFatal(message string) { fatal(message) }

//go:linkname sysrandFatal crypto/internal/sysrand.fatal
func sysrandFatal(message string) { fatal(message) }

//go:linkname fipsFatal crypto/internal/fips140.fatal
func fipsFatal(message string) { fatal(message) }

//go:linkname setCrashDescriptor gort_set_crash_descriptor
func setCrashDescriptor(descriptor uintptr) uintptr

//go:linkname setCrashFD
func setCrashFD(descriptor uintptr) uintptr { return setCrashDescriptor(descriptor) }

//go:linkname setTraceback gort_set_traceback
func setTraceback(level string)

//go:linkname debugSetTraceback runtime/debug.SetTraceback
func debugSetTraceback(level string) { setTraceback(level) }

//go:linkname setMaxStack gort_set_max_stack
func setMaxStack(size int) int

//go:linkname debugSetMaxStack runtime/debug.setMaxStack
func debugSetMaxStack(size int) int { return setMaxStack(size) }

//go:linkname setPanicOnFault gort_set_panic_on_fault
func setPanicOnFault(enabled bool) bool

//go:linkname debugSetPanicOnFault runtime/debug.setPanicOnFault
func debugSetPanicOnFault(enabled bool) bool { return setPanicOnFault(enabled) }
