package runtime

import _ "unsafe" // for go:linkname

//go:linkname yield gort_yield
func yield()

//go:linkname lockThread gort_lock_thread
func lockThread()

//go:linkname unlockThread gort_unlock_thread
func unlockThread()

//go:linkname coreCount gort_core_count
func coreCount() int

//go:linkname processorCount gort_processor_count
func processorCount() int

//go:linkname chooseProcessorCount gort_choose_processor_count
func chooseProcessorCount(count int) (previous int)

//go:linkname useDefaultProcessorCount gort_use_default_processor_count
func useDefaultProcessorCount()

//go:linkname goroutineCount gort_goroutine_count
func goroutineCount() int

//go:linkname threadCount gort_thread_count
func threadCount() int

//go:linkname setThreadLimit gort_set_thread_limit
func setThreadLimit(limit int) int

//go:linkname goroutineID gort_goroutine_id
func goroutineID() uint64

// goSystem starts a goroutine that NumGoroutine and tracebacks leave out.
//
//go:linkname goSystem gort_go_system
func goSystem(f func())

//go:linkname setSystemGoroutine gort_set_system
func setSystemGoroutine(isSystem bool)

//go:linkname stopTheWorld gort_stop_the_world
func stopTheWorld()

//go:linkname startTheWorld gort_start_the_world
func startTheWorld()

// procPin forbids preemption until procUnpin, and returns a number below
// GOMAXPROCS that no other running goroutine has.
func procPin() int
func procUnpin()

// Gosched lets other goroutines run.
func Gosched() { yield() }

// LockOSThread ties the calling goroutine and its thread to each other, until
// as many calls of [UnlockOSThread]. If the goroutine ends first, so does the
// thread.
func LockOSThread() { lockThread() }

// UnlockOSThread undoes one call of [LockOSThread], if there was one.
func UnlockOSThread() { unlockThread() }

// NumCPU returns the number of cores that the process could use at its start.
func NumCPU() int { return coreCount() }

// NumGoroutine returns the number of goroutines that exist.
func NumGoroutine() int { return goroutineCount() }

// GOMAXPROCS sets how many goroutines can run at once, unless n is below 1, and
// returns the previous setting. Setting it ends its automatic updates.
func GOMAXPROCS(n int) int { return chooseProcessorCount(n) }

// SetDefaultGOMAXPROCS derives GOMAXPROCS anew from the cores that the process
// may use and from its cgroup's limit, and has it follow them again.
func SetDefaultGOMAXPROCS() { useDefaultProcessorCount() }

//go:linkname debug_setMaxThreads runtime/debug.setMaxThreads
func debug_setMaxThreads(limit int) int { return setThreadLimit(min(limit, 1<<31-1)) }

// A coro has the room of an rt::Coroutine, which points to nothing in the heap.
type coro [3]uintptr

//go:linkname startCoroutine gort_coroutine_start
func startCoroutine(c *coro, body func())

//go:linkname transferCoroutine gort_coroutine_transfer
func transferCoroutine(c *coro)

//go:linkname finishCoroutine gort_coroutine_finish
func finishCoroutine(c *coro)

//go:linkname newcoro
func newcoro(body func(*coro)) *coro {
	c := new(coro)
	startCoroutine(c, func() {
		// Deferred for the sake of Goexit. Package iter lets no panic through.
		defer finishCoroutine(c)
		body(c)
	})
	return c
}

//go:linkname coroswitch
func coroswitch(c *coro) { transferCoroutine(c) }
