// RUN: gomlir build -o %t %s
// RUN: env GODEBUG=gctrace=1 GOMAXPROCS=2 %t 2>&1 | FileCheck %s
// RUN: (ulimit -v 4000000; not %t exhaust) 2>&1 | FileCheck %s --check-prefix=OOM

// CHECK: {{^}}gc 1 @{{[0-9]+\.[0-9]{3}s [0-9]+%: [0-9.]+\+[0-9.]+\+[0-9.]+}} ms clock,
// CHECK-SAME: {{[0-9.]+\+[0-9.]+/[0-9.]+/[0-9.]+\+[0-9.]+}} ms cpu,
// CHECK-SAME: 0->0->0 MB, {{[23]}} MB goal, 0 MB stacks, 0 MB globals, 2 P (forced){{$}}
// CHECK: {{^}}done

// OOM: runtime: out of memory: cannot allocate {{[0-9]+}}-byte block
// OOM: fatal error: out of memory
// OOM: main.main()

// The heap obeys its settings, and gives memory back.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

const megabyte = 1 << 20

type link struct {
	next *link
	_    [56]byte
}

var (
	chain *link
	sink  []byte
	stats runtime.MemStats
)

func check(ok bool, what string) {
	if !ok {
		println("objects", stats.HeapAlloc, "goal", stats.NextGC, "system", stats.Sys, "released", stats.HeapReleased)
		panic(what)
	}
}

// churn allocates garbage, and returns the most memory that the runtime held.
func churn(megabytes int) (peak uint64) {
	for range megabytes {
		for range 1024 {
			sink = make([]byte, 1024)
		}
		runtime.ReadMemStats(&stats)
		peak = max(peak, stats.Sys-stats.HeapReleased)
	}
	return peak
}

//go:noinline
func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) ^ depth>>descend(0)
}

func main() {
	if len(os.Args) > 1 {
		sink = make([]byte, 8<<30)
	}
	runtime.GC()
	for range 32 * megabyte / 64 {
		chain = &link{next: chain}
	}

	debug.SetGCPercent(50)
	runtime.GC()
	runtime.ReadMemStats(&stats)
	check(stats.NextGC > 47*megabyte && stats.NextGC < 50*megabyte, "the goal ignores GOGC")

	debug.SetGCPercent(-1)
	runtime.ReadMemStats(&stats)
	cycles := stats.NumGC
	churn(100)
	check(stats.NumGC == cycles, "the collector is not off")
	debug.FreeOSMemory()
	check(churn(1) < 45*megabyte, "free pages were kept")

	debug.SetMemoryLimit(64 * megabyte)
	check(churn(300) < 76*megabyte, "the limit was ignored")

	var started, finished sync.WaitGroup
	release := make(chan struct{})
	for range 20000 {
		started.Add(1)
		finished.Go(func() {
			started.Done()
			<-release
		})
	}
	started.Wait()
	close(release)
	finished.Wait()
	descend(1 << 20)
	runtime.ReadMemStats(&stats)
	before := stats.StackSys
	debug.FreeOSMemory()
	runtime.ReadMemStats(&stats)
	check(stats.StackSys < before/2, "free stacks were kept")

	var history debug.GCStats
	debug.ReadGCStats(&history)
	check(history.NumGC == int64(stats.NumGC) && history.PauseTotal > 0, "the history is wrong")
	println("done")
}
