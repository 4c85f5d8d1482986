// RUN: check-run %s

// A loop that only collects leaves room for finalizers and cleanups to run.
package main

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

var ran atomic.Int32

//go:noinline
func abandon() {
	runtime.SetFinalizer(new([4]int), func(*[4]int) { ran.Add(1) })
	runtime.AddCleanup(new([4]int), func(n int32) { ran.Add(n) }, 2)
}

func main() {
	runtime.GOMAXPROCS(1)
	for _, collect := range []func(){runtime.GC, debug.FreeOSMemory} {
		abandon()
		for range 5 {
			collect()
		}
		if sum := ran.Swap(0); sum != 3 {
			panic(sum)
		}
	}
}
