// `go tool pprof` reads each profile.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: gomlir build -o program %s
// RUN: timeout 300 ./program

// RUN: go tool pprof -top -tagfocus=role=burner cpu.pprof | FileCheck %s --check-prefix=TOP
// TOP:      File: program
// TOP:      Type: cpu
// TOP:      flat%
// TOP-NEXT: main.square (inline)

// A leaf function has no frame, yet its caller is found.
// RUN: go tool pprof -traces -lines -focus=square cpu.pprof | FileCheck %s --check-prefix=TRACE
// TRACE:      role: burner
// TRACE-NEXT: main.square {{.*}}/pprof.go:{{[0-9]+}} (inline)
// TRACE-NEXT: main.burn {{.*}}/pprof.go:
// TRACE-NEXT: main.burner {{.*}}/pprof.go:

// The runtime's functions have their names, below the Go code that called them.
// RUN: go tool pprof -traces -focus=gort_chan_send cpu.pprof | FileCheck %s --check-prefix=NATIVE
// NATIVE:      gort_chan_send
// NATIVE-NEXT: main.sender

// The profile needs no binary.
// RUN: go tool pprof -raw cpu.pprof | FileCheck %s --check-prefix=RAW
// RAW:      Mappings
// RAW-NEXT: 1: 0x{{.*}}/program {{[0-9a-f]+}} [FN]

// RUN: go tool pprof -traces -tagfocus=role=sleeper goroutine.pprof | FileCheck %s --check-prefix=GOROUTINE
// GOROUTINE: main.sleeper

// RUN: go tool pprof -traces block.pprof | FileCheck %s --check-prefix=BLOCK
// BLOCK:      {{s +}}sync.(*Mutex).Lock
// BLOCK-NEXT: main.contend.func1

// RUN: go tool pprof -traces mutex.pprof | FileCheck %s --check-prefix=MUTEX
// MUTEX:      {{s +}}sync.(*Mutex).Unlock
// MUTEX-NEXT: main.contend

// RUN: go tool pprof -top heap.pprof | FileCheck %s --check-prefix=HEAP
// RUN: go tool pprof -top allocs.pprof | FileCheck %s --check-prefix=HEAP
// HEAP:      flat%
// HEAP-NEXT: main.hoard
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"syscall"
	"time"
)

func square(x uint64) uint64 {
	x = x*x + 1
	x = x*x + 3
	return x*x + 5
}

//go:noinline
func burn(x uint64) uint64 {
	for range 1000 {
		x = square(x)
	}
	return x
}

var sink uint64

//go:noinline
func burner() {
	for range 1000 {
		sink = burn(sink)
	}
}

//go:noinline
func sender() {
	values := make(chan int, 1)
	for i := range 100_000 {
		values <- i
		<-values
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano())
}

// Samples come by processor time, however busy the machine is.
func repeat(role string, work func()) {
	pprof.Do(context.Background(), pprof.Labels("role", role), func(context.Context) {
		for end := cpuTime() + 600*time.Millisecond; cpuTime() < end; {
			work()
		}
	})
}

var kept [][]byte

func hoard() {
	for range 1000 {
		kept = append(kept, make([]byte, 64<<10))
	}
}

func sleeper() { select {} }

func contend() {
	var mutex sync.Mutex
	var group sync.WaitGroup
	mutex.Lock()
	group.Go(func() {
		mutex.Lock()
		defer mutex.Unlock()
	})
	time.Sleep(time.Millisecond)
	mutex.Unlock()
	group.Wait()
}

func create(name string) *os.File {
	file, err := os.Create(name + ".pprof")
	if err != nil {
		panic(err)
	}
	return file
}

func main() {
	pprof.Do(context.Background(), pprof.Labels("role", "sleeper"), func(context.Context) { go sleeper() })

	pprof.StartCPUProfile(create("cpu"))
	repeat("burner", burner)
	repeat("sender", sender)
	pprof.StopCPUProfile()

	runtime.SetBlockProfileRate(1)
	runtime.SetMutexProfileFraction(1)
	for pprof.Lookup("mutex").Count() == 0 {
		contend()
	}
	hoard()
	runtime.GC()
	for _, name := range []string{"goroutine", "block", "mutex", "heap", "allocs"} {
		pprof.Lookup(name).WriteTo(create(name), 0)
	}
}
