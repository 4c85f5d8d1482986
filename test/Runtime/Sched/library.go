// RUN: check-run %s
// RUN: env GOMAXPROCS=1 check-run %s
// RUN: env GOMAXPROCS=64 check-run %s

// Timers, package sync and coroutines.
package main

import (
	"iter"
	"runtime"
	"sync"
	"time"
)

func timers() {
	start := time.Now()
	fired := <-time.After(time.Millisecond)
	println("elapsed", fired.Sub(start) >= time.Millisecond, fired.Round(0).Sub(start).Abs() < time.Hour)

	timer := time.NewTimer(0)
	time.Sleep(time.Millisecond)
	println("unreceived", len(timer.C), cap(timer.C), timer.Reset(time.Hour))
	select {
	case <-timer.C:
		println("stale value")
	default:
	}

	ticker := time.NewTicker(time.Millisecond)
	first, second := <-ticker.C, <-ticker.C
	println("ticks", second.Sub(first) > 0)
	ticker.Stop()

	done := make(chan string)
	time.AfterFunc(time.Millisecond, func() { done <- "callback" })
	runtime.GC()
	println(<-done)
}

func locks() {
	var mu sync.Mutex
	var group sync.WaitGroup
	turn, total := 0, 0
	changed := sync.NewCond(&mu)
	for id := range 8 {
		group.Go(func() {
			for range 500 {
				mu.Lock()
				for turn != id {
					changed.Wait()
				}
				turn, total = (turn+1)%8, total+id
				mu.Unlock()
				changed.Broadcast()
			}
		})
	}
	group.Wait()
	println("total", total)
}

func coroutines() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	next, stop := iter.Pull(func(yield func(int) bool) {
		defer println("stopped")
		for i := 0; yield(i * i); i++ {
			runtime.Gosched()
		}
	})
	defer stop()
	for range 3 {
		println(next())
	}
}

func main() {
	timers()
	locks()
	coroutines()
}
