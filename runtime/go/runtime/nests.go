package runtime

import "internal/runtime/atomic"

// The compiler calls these from the nests of loops that a schedule has raised.

// partsPerThread lets a thread that is delayed leave work to the others.
const partsPerThread = 4

// parallelFor calls run for disjoint ranges that cover [0, count), and waits.
func parallelFor(count int, run func(first, end int)) {
	threads := min(GOMAXPROCS(0), count)
	if threads <= 1 {
		run(0, count)
		return
	}
	var shared struct {
		next     atomic.Int64
		finished uint32
	}
	size := max(count/(threads*partsPerThread), 1)
	work := func() {
		for {
			first := int(shared.next.Add(int64(size))) - size
			if first >= count {
				return
			}
			run(first, min(first+size, count))
		}
	}
	for range threads - 1 {
		go func() {
			work()
			semrelease(&shared.finished)
		}()
	}
	work()
	for range threads - 1 {
		semacquire(&shared.finished)
	}
}

var reportsFailedGuards atomic.Bool

// guardFailed is called before the original loops run instead of their schedule.
func guardFailed() {
	if reportsFailedGuards.Load() {
		_, file, line, _ := Caller(1)
		print(file, ":", line, ": the guard failed, so the loop runs without its schedule\n")
	}
}
