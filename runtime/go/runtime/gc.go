package runtime

import (
	"internal/runtime/atomic"
	"unsafe"
)

// The collector's controls.

//go:linkname collect gort_collect
func collect(releaseMemory bool)

//go:linkname setGCPercent gort_set_gc_percent
func setGCPercent(percent int) int

//go:linkname setMemoryLimit gort_set_memory_limit
func setMemoryLimit(limit int64) int64

// collectAndYield lets the finalizers that became due have the processor. The
// caller does a short collection itself, so a loop of them never blocks.
func collectAndYield(releaseMemory bool) {
	collect(releaseMemory)
	yield()
}

// GC collects garbage, and returns when that is done.
func GC() { collectAndYield(false) }

//go:linkname debug_freeOSMemory runtime/debug.freeOSMemory
func debug_freeOSMemory() { collectAndYield(true) }

//go:linkname debug_setGCPercent runtime/debug.setGCPercent
func debug_setGCPercent(percent int32) int32 { return int32(setGCPercent(int(percent))) }

//go:linkname debug_setMemoryLimit runtime/debug.setMemoryLimit
func debug_setMemoryLimit(limit int64) int64 { return setMemoryLimit(limit) }

//go:linkname debug_WriteHeapDump runtime/debug.WriteHeapDump
func debug_WriteHeapDump(uintptr) {
	panic(plainError("runtime/debug.WriteHeapDump is not supported by gomlir"))
}

// Packages register these while they are initialised.
var (
	clearPools   func()
	boringCaches []unsafe.Pointer
)

//go:linkname sync_registerPoolCleanup sync.runtime_registerPoolCleanup
func sync_registerPoolCleanup(f func()) { clearPools = f }

//go:linkname bcache_registerCache crypto/internal/boring/bcache.registerCache
func bcache_registerCache(p unsafe.Pointer) { boringCaches = append(boringCaches, p) }

// clearCaches is called by each collection, with the world stopped.
//
//go:linkname clearCaches
func clearCaches() {
	if clearPools != nil {
		clearPools()
	}
	for _, cache := range boringCaches {
		atomic.StorepNoWB(cache, nil)
	}
}

// The allocator goes through these two for the sake of their stack checks.

//go:linkname assistCollector
func assistCollector(bytes uintptr) { assist(bytes) }

//go:linkname offerToYield
func offerToYield() { yieldIfAsked() }

//go:linkname assist gort_assist
func assist(bytes uintptr)

//go:linkname yieldIfAsked gort_offer_to_yield
func yieldIfAsked()

//go:linkname keepAlive gort_keep_alive
//go:noescape
func keepAlive(unsafe.Pointer)

// KeepAlive keeps what x refers to from being freed or finalized before the call.
func KeepAlive(x any) { keepAlive(efaceOf(&x).data) }
