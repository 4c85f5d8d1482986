package runtime

import (
	"internal/runtime/atomic"
	"unsafe"
)

// A waitReason is an enumerator of rt::WaitReason.
type waitReason uint8

const (
	waitReasonSemaphore waitReason = iota
	waitReasonMutexLock
	waitReasonRWMutexLock
	waitReasonRWMutexRLock
	waitReasonWaitGroupWait
	waitReasonBubbleWaitGroupWait waitReason = 14
)

//go:linkname acquireSemaphore gort_semaphore_acquire
//go:noescape
func acquireSemaphore(count *uint32, goesFirst bool, reason waitReason)

//go:linkname releaseSemaphore gort_semaphore_release
//go:noescape
func releaseSemaphore(count *uint32, handsOver bool)

//go:linkname canSpin gort_can_spin
func canSpin(attempts int) bool

//go:linkname spin gort_spin
func spin()

func semacquireFor(count *uint32, reason waitReason) { acquireSemaphore(count, false, reason) }
func semacquire(count *uint32)                       { semacquireFor(count, waitReasonSemaphore) }
func semrelease(count *uint32)                       { releaseSemaphore(count, false) }

// A mutex blocks the goroutine, not the thread.
type mutex struct {
	claimants atomic.Int32
	wakeUps   uint32
}

func lock(m *mutex) {
	if m.claimants.Add(1) > 1 {
		semacquire(&m.wakeUps)
	}
}

func unlock(m *mutex) {
	if m.claimants.Add(-1) > 0 {
		semrelease(&m.wakeUps)
	}
}

//go:linkname mutex_acquire internal/sync.runtime_SemacquireMutex
func mutex_acquire(count *uint32, goesFirst bool, _ int) {
	acquireSemaphore(count, goesFirst, waitReasonMutexLock)
}

//go:linkname mutex_release internal/sync.runtime_Semrelease
func mutex_release(count *uint32, handsOver bool, _ int) { releaseSemaphore(count, handsOver) }

//go:linkname mutex_canSpin internal/sync.runtime_canSpin
func mutex_canSpin(attempts int) bool { return canSpin(attempts) }

//go:linkname mutex_doSpin internal/sync.runtime_doSpin
func mutex_doSpin() { spin() }

//go:linkname mutex_nanotime internal/sync.runtime_nanotime
func mutex_nanotime() int64 { return nanotime() }

//go:linkname sync_acquire sync.runtime_Semacquire
func sync_acquire(count *uint32) { semacquire(count) }

//go:linkname sync_acquireWaitGroup sync.runtime_SemacquireWaitGroup
func sync_acquireWaitGroup(count *uint32, isDurable bool) {
	reason := waitReasonWaitGroupWait
	if isDurable {
		reason = waitReasonBubbleWaitGroupWait
	}
	semacquireFor(count, reason)
}

//go:linkname sync_acquireForReading sync.runtime_SemacquireRWMutexR
func sync_acquireForReading(count *uint32, goesFirst bool, _ int) {
	acquireSemaphore(count, goesFirst, waitReasonRWMutexRLock)
}

//go:linkname sync_acquireForWriting sync.runtime_SemacquireRWMutex
func sync_acquireForWriting(count *uint32, goesFirst bool, _ int) {
	acquireSemaphore(count, goesFirst, waitReasonRWMutexLock)
}

//go:linkname sync_release sync.runtime_Semrelease
func sync_release(count *uint32, handsOver bool, _ int) { releaseSemaphore(count, handsOver) }

//go:linkname sync_canSpin sync.runtime_canSpin
func sync_canSpin(attempts int) bool { return canSpin(attempts) }

//go:linkname sync_doSpin sync.runtime_doSpin
func sync_doSpin() { spin() }

//go:linkname poll_acquire internal/poll.runtime_Semacquire
func poll_acquire(count *uint32) { semacquire(count) }

//go:linkname poll_release internal/poll.runtime_Semrelease
func poll_release(count *uint32) { semrelease(count) }

//go:linkname waitForNotification gort_notify_wait
func waitForNotification(list unsafe.Pointer, ticket uint32)

//go:linkname sync_notifyListWait sync.runtime_notifyListWait
func sync_notifyListWait(list unsafe.Pointer, ticket uint32) { waitForNotification(list, ticket) }
