package runtime

import (
	"internal/profilerecord"
	_ "unsafe" // for go:linkname
)

// Memory. Allocations are not sampled.

// MemProfileRate has no effect: gomlir takes no memory profile.
var MemProfileRate int

// A MemProfileRecord sums up the allocations at one stack.
type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr // ends at the first zero
}

// InUseBytes returns the bytes that are allocated and not yet freed.
func (r *MemProfileRecord) InUseBytes() int64 { return r.AllocBytes - r.FreeBytes }

// InUseObjects returns the objects that are allocated and not yet freed.
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }

// Stack returns the part of Stack0 that is in use.
func (r *MemProfileRecord) Stack() []uintptr { return trimStack(&r.Stack0) }

// MemProfile returns no records; see [MemProfileRate].
func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool) { return 0, true }

//go:linkname pprof_memProfileInternal
func pprof_memProfileInternal([]profilerecord.MemProfileRecord, bool) (n int, ok bool) {
	return 0, true
}
