// RUN: gomlir build -o %t %s
// RUN: env GOMAXPROCS=1 timeout 300 %t
// RUN: env GOMAXPROCS=64 timeout 300 %t

// Each metric can be read, and the scheduler's follow what the program does.
package main

import (
	"math"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"syscall"
	"time"
)

func read(name string) metrics.Value {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value
}

func expect(condition bool, what string) {
	if !condition {
		panic(what)
	}
}

func awaitAtLeast(name string, count uint64) {
	for read(name).Uint64() < count {
		runtime.Gosched()
	}
}

func checkKinds() {
	for _, description := range metrics.All() {
		value := read(description.Name)
		expect(value.Kind() == description.Kind, description.Name)
		if value.Kind() == metrics.KindFloat64Histogram {
			histogram := value.Float64Histogram()
			expect(len(histogram.Buckets) == len(histogram.Counts)+1 && slices.IsSorted(histogram.Buckets), description.Name)
		}
	}
	expect(read("/no/such:metric").Kind() == metrics.KindBad, "an unknown name")
}

func checkStates() {
	created := read("/sched/goroutines-created:goroutines").Uint64()
	var pipe [2]int
	syscall.Pipe(pipe[:])
	for range 100 {
		go func() { select {} }()
	}
	for range 10 {
		go syscall.Read(pipe[0], make([]byte, 1))
	}
	expect(read("/sched/goroutines-created:goroutines").Uint64() >= created+110, "created")
	awaitAtLeast("/sched/goroutines/waiting:goroutines", 100)
	awaitAtLeast("/sched/goroutines/not-in-go:goroutines", 10)
	awaitAtLeast("/sched/threads/total:threads", 11)
	running := read("/sched/goroutines/running:goroutines").Uint64()
	expect(1 <= running && running <= read("/sched/gomaxprocs:threads").Uint64(), "running")

	runtime.GOMAXPROCS(1)
	for read("/sched/goroutines/runnable:goroutines").Uint64() == 0 {
		go func() {}()
	}
	expect(slices.Max(read("/sched/latencies:seconds").Float64Histogram().Counts) > 0, "latencies")
}

func checkTimes() {
	const idle, user, total = "/cpu/classes/idle:cpu-seconds", "/cpu/classes/user:cpu-seconds", "/cpu/classes/total:cpu-seconds"
	for read(idle).Float64() < 0.01 {
		time.Sleep(10 * time.Millisecond)
	}
	for read(user).Float64() < 0.01 {
	}
	// A processor that is idle during a pause counts once.
	for range 100 {
		runtime.GC()
	}
	samples := []metrics.Sample{{Name: total}, {Name: idle}, {Name: user},
		{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/scavenge/total:cpu-seconds"}}
	for rest := math.Inf(1); math.Abs(rest) > 1e-6; {
		metrics.Read(samples)
		rest = samples[0].Value.Float64()
		for _, part := range samples[1:] {
			rest -= part.Value.Float64()
		}
	}

	var mutex sync.Mutex
	for read("/sync/mutex/wait/total:seconds").Float64() < 0.001 {
		mutex.Lock()
		time.AfterFunc(2*time.Millisecond, mutex.Unlock)
		mutex.Lock()
		mutex.Unlock()
	}
}

func main() {
	checkTimes()
	checkStates()
	checkKinds()
}
