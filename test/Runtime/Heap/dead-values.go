// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: check-run %s --arch=arm64
// RUN: check-run %s --arch=riscv64

// What is dead in a frame that calls runtime.GC keeps no object alive, and what
// is live there is left as it was.
package main

import (
	"runtime"
	"weak"
)

type object struct{ id, _, _ int }

var handles []weak.Pointer[object]

//go:noinline
func create() *object {
	o := &object{id: len(handles)}
	handles = append(handles, weak.Make(o))
	return o
}

//go:noinline
func expectLive(want int) {
	for _, handle := range handles {
		if handle.Value() != nil {
			want--
		}
	}
	if want != 0 {
		panic(want)
	}
}

// collect is a helper that has more than one block.
//
//go:noinline
func collect(count *int) {
	*count++
	runtime.GC()
}

//go:noinline
func inSlices(length int) {
	made := make([]*object, 10)
	for i := range made {
		made[i] = create()
	}
	var grown []*object
	for range length {
		grown = append(grown, create())
	}
	var count int
	collect(&count)
	expectLive(10 + length)
	for _, o := range made {
		count += o.id
	}
	runtime.KeepAlive(grown)
	collect(&count)
	expectLive(0)
}

func main() {
	// There are more of these than any target has registers.
	a, b, c, d, e, f, g := create(), create(), create(), create(), create(), create(), create()
	h, i, j, k, l, m, n := create(), create(), create(), create(), create(), create(), create()
	runtime.GC()
	expectLive(14)
	sum := a.id + c.id + e.id + g.id + i.id + k.id + m.id
	runtime.GC()
	expectLive(7)
	sum += b.id + d.id + f.id + h.id + j.id + l.id + n.id
	runtime.GC()
	expectLive(0)
	if sum != 91 {
		panic(sum)
	}
	inSlices(20)
}
