package runtime

import "unsafe"

// A bubble is an rt::Bubble.
type bubble struct{ _ byte }

//go:linkname currentBubble gort_bubble
func currentBubble() *bubble

//go:linkname currentBubbleID gort_bubble_id
func currentBubbleID() uint32

//go:linkname runBubble gort_bubble_run
func runBubble(main func(), id *uint32) (outcome uint8)

//go:linkname waitInBubble gort_bubble_wait
func waitInBubble(b *bubble) bool

//go:linkname holdBubble gort_bubble_hold
func holdBubble(b *bubble)

//go:linkname releaseBubble gort_bubble_release
func releaseBubble(b *bubble)

//go:linkname visitBubble gort_bubble_visit
func visitBubble(b *bubble)

type synctestDeadlockError struct {
	reason string
	bubble uint32
}

func (e synctestDeadlockError) Error() string { return e.reason }

//go:linkname synctest_Run internal/synctest.Run
func synctest_Run(main func()) {
	if asyncTimerChannels.Load() {
		panic("synctest.Run not supported with asynctimerchan!=0")
	}
	if currentBubble() != nil {
		panic("synctest.Run called from within a synctest bubble")
	}
	const deadlocked, leftBlocked = 1, 2
	var id uint32
	switch runBubble(main, &id) {
	case deadlocked:
		panic(synctestDeadlockError{"deadlock: all goroutines in bubble are blocked", id})
	case leftBlocked:
		panic(synctestDeadlockError{"deadlock: main bubble goroutine has exited but blocked goroutines remain", id})
	}
}

//go:linkname synctest_Wait internal/synctest.Wait
func synctest_Wait() {
	b := currentBubble()
	if b == nil {
		panic("goroutine is not in a bubble")
	}
	if !waitInBubble(b) {
		panic("wait already in progress")
	}
}

//go:linkname synctest_IsInBubble internal/synctest.IsInBubble
func synctest_IsInBubble() bool { return currentBubble() != nil }

//go:linkname synctest_acquire internal/synctest.acquire
func synctest_acquire() any {
	b := currentBubble()
	if b == nil {
		return nil
	}
	holdBubble(b)
	return b
}

//go:linkname synctest_release internal/synctest.release
func synctest_release(b any) { releaseBubble(b.(*bubble)) }

//go:linkname synctest_inBubble internal/synctest.inBubble
func synctest_inBubble(b any, f func()) {
	if currentBubble() != nil {
		panic("goroutine is already bubbled")
	}
	visitBubble(b.(*bubble))
	defer visitBubble(nil)
	f()
}

// associations holds the bubble of each WaitGroup that has work outstanding.
var associations struct {
	lock    mutex
	bubbles map[unsafe.Pointer]uint32
}

//go:linkname synctest_associate internal/synctest.associate
func synctest_associate(object unsafe.Pointer) int {
	const none, current, other = 0, 1, 2
	if base, _ := findObject(object); base == 0 {
		return none
	}
	lock(&associations.lock)
	defer unlock(&associations.lock)
	if associations.bubbles == nil {
		associations.bubbles = make(map[unsafe.Pointer]uint32)
	}
	if id, ok := associations.bubbles[object]; ok && id != currentBubbleID() {
		return other
	}
	associations.bubbles[object] = currentBubbleID()
	return current
}

//go:linkname synctest_disassociate internal/synctest.disassociate
func synctest_disassociate(object unsafe.Pointer) {
	lock(&associations.lock)
	defer unlock(&associations.lock)
	delete(associations.bubbles, object)
}

//go:linkname synctest_isAssociated internal/synctest.isAssociated
func synctest_isAssociated(object unsafe.Pointer) bool {
	lock(&associations.lock)
	defer unlock(&associations.lock)
	id, ok := associations.bubbles[object]
	return ok && id == currentBubbleID()
}
