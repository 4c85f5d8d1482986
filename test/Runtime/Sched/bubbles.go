// RUN: check-run --print %s | FileCheck %s
// RUN: env GOMAXPROCS=64 check-run --print %s | FileCheck %s

// In a bubble of testing/synctest, time passes only while all goroutines are blocked.
package main

import (
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// CHECK: slept 1h0m0s
func sleep(*testing.T) {
	start := time.Now()
	var group sync.WaitGroup
	group.Go(func() { time.Sleep(time.Hour) })
	group.Go(func() { <-time.After(time.Minute) })
	group.Wait()
	println("slept", time.Since(start).String())
}

// CHECK-NEXT: waiting 3
// CHECK-NEXT: woken 1 0
// CHECK-NEXT: woken 2 1
// CHECK-NEXT: woken 3 2
func signal(*testing.T) {
	cond := sync.NewCond(new(sync.Mutex))
	woken := make(chan int, 3)
	for i := range 3 {
		go func() {
			cond.L.Lock()
			defer cond.L.Unlock()
			cond.Wait()
			woken <- i
		}()
		synctest.Wait()
	}
	stacks := make([]byte, 1<<16)
	println("waiting", strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "[sync.Cond.Wait"))
	for i := range 3 {
		cond.Signal()
		synctest.Wait()
		println("woken", i+len(woken), <-woken)
	}
}

// CHECK-NEXT: fatal error: send on synctest channel from outside bubble
// CHECK: exit status 2
func escape(t *testing.T) {
	var c chan int
	synctest.Test(t, func(*testing.T) { c = make(chan int, 1) })
	c <- 1
}

func main() {
	testing.Main(nil, []testing.InternalTest{{Name: "Bubbles", F: func(t *testing.T) {
		synctest.Test(t, sleep)
		synctest.Test(t, signal)
		escape(t)
	}}}, nil, nil)
}
