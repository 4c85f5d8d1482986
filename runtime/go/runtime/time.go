package runtime

import (
	"internal/abi"
	"internal/runtime/atomic"
	"unsafe"
)

// asyncTimerChannels is the setting asynctimerchan of GODEBUG.
var asyncTimerChannels atomic.Bool

// nanotime reads the monotonic clock.
func nanotime() int64

//go:linkname wallTime gort_wall_time
func wallTime() int64

//go:linkname goroutineTime gort_goroutine_time
func goroutineTime() int64

//go:linkname sleep gort_sleep
func sleep(nanoseconds int64)

//go:linkname createTimer gort_timer_create
func createTimer(channel unsafe.Pointer, f func(), isSynchronous bool) unsafe.Pointer

//go:linkname resetTimer gort_timer_reset
func resetTimer(timer unsafe.Pointer, when, period int64) bool

//go:linkname cputicks
func cputicks() int64 { return nanotime() }

//go:linkname time_now time.now
func time_now() (seconds int64, nanoseconds int32, monotonic int64) {
	now := wallTime()
	return now / 1e9, int32(now % 1e9), nanotime()
}

//go:linkname time_runtimeNow time.runtimeNow
func time_runtimeNow() (seconds int64, nanoseconds int32, monotonic int64) {
	if currentBubble() == nil {
		return time_now()
	}
	now := goroutineTime()
	return now / 1e9, int32(now % 1e9), 0
}

//go:linkname time_runtimeNano time.runtimeNano
func time_runtimeNano() int64 { return goroutineTime() }

//go:linkname time_isBubbled time.runtimeIsBubbled
func time_isBubbled() bool { return currentBubble() != nil }

//go:linkname time_Sleep time.Sleep
func time_Sleep(nanoseconds int64) { sleep(nanoseconds) }

// The scheduler cannot call Go, so it does itself what package time's two
// callbacks would do: send the time on argument, or start it as a goroutine.
//
//go:linkname time_newTimer time.newTimer
func time_newTimer(when, period int64, callback func(any, uintptr, int64), argument any, synchronous unsafe.Pointer) unsafe.Pointer {
	var timer unsafe.Pointer
	if f, ok := argument.(func()); ok {
		timer = createTimer(nil, f, false)
	} else if value := efaceOf(&argument); argument != nil && value._type.Kind() == abi.Chan {
		timer = createTimer(value.data, nil, synchronous != nil && !asyncTimerChannels.Load())
	} else {
		timer = createTimer(nil, bindCallback(callback, argument), false)
	}
	resetTimer(timer, when, period)
	return timer
}

func bindCallback(callback func(any, uintptr, int64), argument any) func() {
	return func() { callback(argument, 0, 0) }
}

//go:linkname time_stopTimer time.stopTimer
func time_stopTimer(timer unsafe.Pointer) bool { return resetTimer(timer, 0, 0) }

//go:linkname time_resetTimer time.resetTimer
func time_resetTimer(timer unsafe.Pointer, when, period int64) bool {
	return resetTimer(timer, when, period)
}

// Package time's tests read this.
//
//go:linkname haveHighResSleep
var haveHighResSleep = true
