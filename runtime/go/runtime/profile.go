package runtime

import (
	"internal/profilerecord"
	"internal/runtime/atomic"
	"unsafe"
)

// maxProfileDepth is rt::profile::maxDepth.
const maxProfileDepth = 1024

//go:linkname profileDepth gort_profile_depth
func profileDepth() int

// A StackRecord holds the top of a stack.
type StackRecord struct {
	Stack0 [32]uintptr // ends at the first zero
}

// Stack returns the part of Stack0 that is in use.
func (r *StackRecord) Stack() []uintptr { return trimStack(&r.Stack0) }

func trimStack(stack *[32]uintptr) []uintptr {
	depth := 0
	for depth < len(stack) && stack[depth] != 0 {
		depth++
	}
	return stack[:depth]
}

func toStackRecord(stack []uintptr) (record StackRecord) {
	copy(record.Stack0[:], stack)
	return record
}

//go:linkname pprof_makeProfStack
func pprof_makeProfStack() []uintptr { return make([]uintptr, profileDepth()) }

// Samples name inlined calls already.
//
//go:linkname pprof_fpunwindExpand
func pprof_fpunwindExpand(to, from []uintptr) int { return copy(to, from) }

//go:linkname pprof_cyclesPerSecond runtime/pprof.runtime_cyclesPerSecond
func pprof_cyclesPerSecond() int64 { return 1e9 }

//go:linkname goroutineLabels gort_labels
func goroutineLabels() unsafe.Pointer

//go:linkname setGoroutineLabels gort_set_labels
func setGoroutineLabels(labels unsafe.Pointer)

//go:linkname pprof_getLabels runtime/pprof.runtime_getProfLabel
func pprof_getLabels() unsafe.Pointer { return goroutineLabels() }

//go:linkname pprof_setLabels runtime/pprof.runtime_setProfLabel
func pprof_setLabels(labels unsafe.Pointer) { setGoroutineLabels(labels) }

// Goroutines and threads.

//go:linkname goroutineRecords gort_goroutine_records
func goroutineRecords() int

//go:linkname goroutineStack gort_goroutine_stack
//go:noescape
func goroutineStack(record int, room *[maxProfileDepth]uintptr) (depth int, labels unsafe.Pointer)

// GoroutineProfile returns the number of goroutines. If p has room for them all,
// it fills in their stacks and also returns true.
func GoroutineProfile(p []StackRecord) (n int, ok bool) {
	records := make([]profilerecord.StackRecord, len(p))
	n, ok = pprof_goroutineProfileWithLabels(records, nil)
	for i := 0; ok && i < n; i++ {
		p[i] = toStackRecord(records[i].Stack)
	}
	return n, ok
}

//go:linkname pprof_goroutineProfileWithLabels
func pprof_goroutineProfileWithLabels(p []profilerecord.StackRecord, labels []unsafe.Pointer) (n int, ok bool) {
	if len(p) == 0 {
		return NumGoroutine(), false
	}
	stopTheWorld()
	defer startTheWorld()
	if count := NumGoroutine(); count > len(p) {
		return count, false
	}
	var room [maxProfileDepth]uintptr
	for record := range goroutineRecords() {
		depth, ownLabels := goroutineStack(record, &room)
		if depth < 0 {
			continue
		}
		p[n].Stack = append([]uintptr(nil), room[:depth]...)
		if len(labels) == len(p) {
			labels[n] = ownLabels
		}
		n++
	}
	return n, true
}

// ThreadCreateProfile returns the number of threads. Their stacks are empty, as
// no goroutine creates one.
func ThreadCreateProfile(p []StackRecord) (n int, ok bool) { return emptyRecords(p, threadCount()) }

//go:linkname pprof_threadCreateInternal
func pprof_threadCreateInternal(p []profilerecord.StackRecord) (n int, ok bool) {
	return emptyRecords(p, threadCount())
}

func emptyRecords[Record any](p []Record, n int) (int, bool) {
	if n > len(p) {
		return n, false
	}
	clear(p[:n])
	return n, true
}

const noLeakProfile = "the goroutine leak profile is not supported by gomlir"

//go:linkname pprof_goroutineLeakProfileWithLabels
func pprof_goroutineLeakProfileWithLabels([]profilerecord.StackRecord, []unsafe.Pointer) (int, bool) {
	panic(noLeakProfile)
}

//go:linkname pprof_goroutineLeakGC runtime/pprof.runtime_goroutineLeakGC
func pprof_goroutineLeakGC() { panic(noLeakProfile) }

//go:linkname pprof_goroutineLeakCount runtime/pprof.runtime_goroutineleakcount
func pprof_goroutineLeakCount() int { return 0 }

// Blocking and contention.

// A BlockProfileRecord sums up the waits at one stack. A cycle is a nanosecond.
type BlockProfileRecord struct {
	Count  int64
	Cycles int64
	StackRecord
}

// A tally is the start of an rt::profile::Tally.
type tally struct {
	older              *tally
	count, nanoseconds atomic.Int64
	stack              *uintptr
	depth              int
}

//go:linkname blockTallies gort_block_tallies
func blockTallies() *tally

//go:linkname mutexTallies gort_mutex_tallies
func mutexTallies() *tally

//go:linkname setBlockRate gort_set_block_rate
func setBlockRate(rate int)

//go:linkname setMutexRate gort_set_mutex_rate
func setMutexRate(rate int) int

//go:linkname noteBlocked gort_note_blocked
func noteBlocked(nanoseconds int64)

// Package pprof's tests call this.
//
//go:linkname blockevent
func blockevent(cycles int64, _ int) { noteBlocked(cycles) }

// SetBlockProfileRate samples one wait for each rate nanoseconds that goroutines
// spend blocked, or none if rate is not positive.
func SetBlockProfileRate(rate int) { setBlockRate(max(rate, 0)) }

// SetMutexProfileFraction samples one in rate waits for a mutex, or none if rate
// is zero. It returns the previous rate, which a negative one leaves in force.
func SetMutexProfileFraction(rate int) int { return setMutexRate(rate) }

// BlockProfile returns the number of stacks at which goroutines have blocked. If
// p has room for them all, it fills them in and also returns true.
func BlockProfile(p []BlockProfileRecord) (n int, ok bool) {
	return copyTallies(p, blockTallies(), (*tally).exported)
}

// MutexProfile is like [BlockProfile], for the stacks that released a mutex for
// which others were waiting.
func MutexProfile(p []BlockProfileRecord) (n int, ok bool) {
	return copyTallies(p, mutexTallies(), (*tally).exported)
}

//go:linkname pprof_blockProfileInternal
func pprof_blockProfileInternal(p []profilerecord.BlockProfileRecord) (n int, ok bool) {
	return copyTallies(p, blockTallies(), (*tally).internal)
}

//go:linkname pprof_mutexProfileInternal
func pprof_mutexProfileInternal(p []profilerecord.BlockProfileRecord) (n int, ok bool) {
	return copyTallies(p, mutexTallies(), (*tally).internal)
}

func (t *tally) internal() profilerecord.BlockProfileRecord {
	return profilerecord.BlockProfileRecord{
		Count:  t.count.Load(),
		Cycles: t.nanoseconds.Load(),
		Stack:  unsafe.Slice(t.stack, t.depth),
	}
}

func (t *tally) exported() BlockProfileRecord {
	record := t.internal()
	return BlockProfileRecord{record.Count, record.Cycles, toStackRecord(record.Stack)}
}

func copyTallies[Record any](p []Record, newest *tally, convert func(*tally) Record) (n int, ok bool) {
	for t := newest; t != nil; t = t.older {
		n++
	}
	if n > len(p) {
		return n, false
	}
	for i, t := 0, newest; t != nil; i, t = i+1, t.older {
		p[i] = convert(t)
	}
	return n, true
}
