// RUN: check-run %s

// Results that were returned through memory keep no object once they are read.
package main

import (
	"runtime"
	"weak"
)

type object struct{ id, _, _ int }

var handle weak.Pointer[object]

// No target returns so many words in registers.
var create = func() (*object, []int, []int, error) {
	o := new(object)
	handle = weak.Make(o)
	return o, nil, nil, nil
}

//go:noinline
func hold(ready, done chan int) {
	o, _, _, _ := create()
	ready <- o.id
	<-done
}

func main() {
	ready, done := make(chan int), make(chan int)
	go hold(ready, done)
	<-ready
	runtime.GC()
	if handle.Value() != nil {
		panic("kept")
	}
	close(done)
}
