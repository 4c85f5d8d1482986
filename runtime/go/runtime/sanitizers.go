package runtime

import (
	"internal/asan"
	"internal/msan"
	"unsafe"
)

//go:linkname findsLeaks gort_finds_leaks
func findsLeaks() bool

//go:linkname checkLeaks gort_check_leaks
func checkLeaks()

// reportLeaks is for a program that is about to succeed.
func reportLeaks() {
	if findsLeaks() {
		GC()
		checkLeaks()
	}
}

// The library calls the rest under the build tags asan and msan, for memory that
// the kernel uses.

//go:linkname asanLoad __asan_loadN
//go:noescape
func asanLoad(p unsafe.Pointer, size uintptr)

//go:linkname asanStore __asan_storeN
//go:noescape
func asanStore(p unsafe.Pointer, size uintptr)

//go:linkname msanCheck __msan_check_mem_is_initialized
//go:noescape
func msanCheck(p unsafe.Pointer, size uintptr)

//go:linkname msanUnpoison __msan_unpoison
//go:noescape
func msanUnpoison(p unsafe.Pointer, size uintptr)

//go:linkname asanread
func asanread(p unsafe.Pointer, size uintptr) {
	if asan.Enabled {
		asanLoad(p, size)
	}
}

//go:linkname asanwrite
func asanwrite(p unsafe.Pointer, size uintptr) {
	if asan.Enabled {
		asanStore(p, size)
	}
}

//go:linkname msanread
func msanread(p unsafe.Pointer, size uintptr) {
	if msan.Enabled {
		msanCheck(p, size)
	}
}

//go:linkname msanwrite
func msanwrite(p unsafe.Pointer, size uintptr) {
	if msan.Enabled {
		msanUnpoison(p, size)
	}
}
