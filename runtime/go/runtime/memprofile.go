package runtime

import (
	"internal/profilerecord"
	"internal/runtime/atomic"
	"unsafe"
)

// MemProfileRate is the mean number of allocated bytes from one sample of the
// memory profile to the next. 1 samples every object, and 0 none.
var MemProfileRate = 512 * 1024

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

// An allocationSite is the start of a Site of runtime/Heap/Samples.cpp.
type allocationSite struct {
	older              *allocationSite
	size               int64
	allocations, frees atomic.Int64
}

//go:linkname newestSite gort_newest_site
func newestSite() *allocationSite

//go:linkname siteStack gort_site_stack
//go:noescape
func siteStack(site *allocationSite, depth *int) *uintptr

// MemProfile returns the number of stacks that have allocated, as of the last
// collection. It leaves out those whose objects are all freed, unless inuseZero.
// If p has room for them all, it fills them in and also returns true.
func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool) {
	return copySites(p, inuseZero, func(r profilerecord.MemProfileRecord) MemProfileRecord {
		return MemProfileRecord{r.AllocBytes, r.FreeBytes, r.AllocObjects, r.FreeObjects, toStackRecord(r.Stack).Stack0}
	})
}

//go:linkname pprof_memProfileInternal
func pprof_memProfileInternal(p []profilerecord.MemProfileRecord, inuseZero bool) (n int, ok bool) {
	return copySites(p, inuseZero, func(r profilerecord.MemProfileRecord) profilerecord.MemProfileRecord { return r })
}

func copySites[Record any](p []Record, inuseZero bool, convert func(profilerecord.MemProfileRecord) Record) (n int, ok bool) {
	for site := newestSite(); site != nil; site = site.older {
		frees := site.frees.Load()
		allocations := max(site.allocations.Load(), frees)
		if allocations == frees && !inuseZero {
			continue
		}
		if n < len(p) {
			var depth int
			stack := siteStack(site, &depth)
			p[n] = convert(profilerecord.MemProfileRecord{
				AllocBytes:   allocations * site.size,
				FreeBytes:    frees * site.size,
				AllocObjects: allocations,
				FreeObjects:  frees,
				Stack:        unsafe.Slice(stack, depth),
			})
		}
		n++
	}
	return n, n <= len(p)
}
