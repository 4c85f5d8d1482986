// RUN: check-run --print %s | FileCheck %s

// CHECK: goroutine profile:
// CHECK: # labels: {"role":"sleeper"}
// CHECK: main.sleeper
// CHECK: --- contention:
// CHECK: main.contend
// CHECK: --- mutex:
// CHECK: main.contend
// CHECK: the CPU profile names main.burn
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"time"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func sleeper(started chan<- bool) {
	started <- true
	select {}
}

func contend() {
	var mu sync.Mutex
	var group sync.WaitGroup
	mu.Lock()
	group.Go(func() {
		mu.Lock()
		defer mu.Unlock()
	})
	time.Sleep(time.Millisecond)
	mu.Unlock()
	group.Wait()
}

//go:noinline
func burn(x uint64) uint64 {
	for range 20_000_000 {
		x = x*x + 1
	}
	return x
}

var sink uint64

func profileCPU() []byte {
	var compressed bytes.Buffer
	must(pprof.StartCPUProfile(&compressed))
	sink = burn(sink)
	pprof.StopCPUProfile()
	reader, err := gzip.NewReader(&compressed)
	must(err)
	profile, err := io.ReadAll(reader)
	must(err)
	return profile
}

func main() {
	started := make(chan bool)
	pprof.Do(context.Background(), pprof.Labels("role", "sleeper"), func(context.Context) {
		go sleeper(started)
	})
	<-started
	runtime.SetBlockProfileRate(1)
	runtime.SetMutexProfileFraction(1)
	for pprof.Lookup("mutex").Count() == 0 {
		contend()
	}
	for _, name := range []string{"goroutine", "block", "mutex"} {
		must(pprof.Lookup(name).WriteTo(os.Stdout, 1))
	}
	for !bytes.Contains(profileCPU(), []byte("main.burn")) {
	}
	fmt.Println("the CPU profile names main.burn")
}
