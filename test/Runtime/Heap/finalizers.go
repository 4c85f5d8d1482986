// RUN: check-run %s

// Finalizers of every signature and cleanups run, and weak pointers clear.
package main

import (
	"runtime"
	"weak"
)

type object struct {
	id   int
	next *object
}

func (o *object) ID() int { return o.id }

var ran = make(chan int, 10)

// abandon makes the objects on a stack that is gone when it returns.
func abandon(f func()) {
	done := make(chan bool)
	go func() {
		f()
		done <- true
	}()
	<-done
}

func main() {
	var pointer weak.Pointer[object]
	abandon(func() {
		runtime.SetFinalizer(&object{id: 1}, func(o *object) { ran <- o.id })
		runtime.SetFinalizer(&object{id: 2}, func(o any) { ran <- o.(*object).id })
		runtime.SetFinalizer(&object{id: 4}, func(o interface{ ID() int }) (_ [5]string) {
			ran <- o.ID()
			return
		})
		runtime.AddCleanup(new(object), func(id int) { ran <- id }, 8)
		runtime.AddCleanup(new(object), func(id int) { ran <- id }, 100).Stop()
		pointer = weak.Make(new(object))
	})
	kept := &object{id: 200}
	runtime.SetFinalizer(kept, func(o *object) { ran <- o.id })
	keptPointer := weak.Make(kept)

	sum := 0
	for sum < 15 {
		runtime.GC()
		for len(ran) > 0 {
			sum += <-ran
		}
	}
	if sum != 15 || pointer.Value() != nil || keptPointer.Value() != kept {
		panic(sum)
	}
}
