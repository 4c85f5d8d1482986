// RUN: gomlir run %s

// The memory profile counts what each function allocates and what of it is freed.
package main

import "runtime"

var (
	kept [1000]*[48]byte
	sink []byte
)

func keep(i int) { kept[i] = new([48]byte) }

//go:noinline
func drop(size int) { sink = make([]byte, size) }

// sum adds up the records whose innermost function has the name.
func sum(name string) (total runtime.MemProfileRecord) {
	sink = nil
	runtime.GC()
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, n+50)
	n, ok := runtime.MemProfile(records, true)
	if !ok {
		panic("the profile keeps growing")
	}
	for _, r := range records[:n] {
		if frame, _ := runtime.CallersFrames(r.Stack()).Next(); frame.Function == name {
			total.AllocBytes += r.AllocBytes
			total.AllocObjects += r.AllocObjects
			total.FreeObjects += r.FreeObjects
		}
	}
	return total
}

func main() {
	// 2,000 samples are expected, so a fifth more or less is nine deviations.
	runtime.MemProfileRate = 16 << 10
	drop(1 << 20)
	for range 2000 * 16 << 10 / 32 {
		drop(32)
	}
	sampled := sum("main.drop")
	if n := sampled.AllocObjects; n < 1600 || n > 2400 || sampled.FreeObjects < n-5 {
		println(n, sampled.FreeObjects)
		panic("wrong number of samples")
	}

	runtime.MemProfileRate = 1
	drop(1 << 20)
	for i := range kept {
		keep(i)
	}
	if r := sum("main.keep"); r.AllocObjects != 1000 || r.AllocBytes != 48000 || r.FreeObjects != 0 {
		println(r.AllocObjects, r.AllocBytes, r.FreeObjects)
		panic("not every object was recorded")
	}
	runtime.KeepAlive(&kept)
}
