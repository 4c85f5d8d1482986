// RUN: gomlir build -o %t %s
// RUN: env GODEBUG=gcstress=40 GOMAXPROCS=1 %t
// RUN: env GODEBUG=gcstress=40 GOMAXPROCS=4 %t
// RUN: env GODEBUG=gcstress=40,gccheckmark=1 GOMAXPROCS=1 %t
// RUN: env GODEBUG=gccheckmark=1,clobberfree=1 GOGC=1 GOMAXPROCS=64 %t
// RUN: env GODEBUG=gcstress=40,gccheckmark=1 GOMAXPROCS=1 gomlir run -buildmode=pie %s

// Each way to overwrite a pointer has its write barrier.
//
// Every place holds the only pointer to a wrapper of a payload. The wrapper is
// replaced again and again with a new one, which is born marked and so is not
// scanned: the payload lives only if the barrier saw the old wrapper go.
package main

import (
	"sync/atomic"
	"time"
	"unsafe"
	"weak"
)

type payload struct{ number, square int }

type wrapper struct{ payload *payload }

func (w *wrapper) renew() *wrapper {
	if p := w.payload; p.square != p.number*p.number+1 {
		panic("a payload was freed")
	}
	return &wrapper{w.payload}
}

func wrap(number int) *wrapper { return &wrapper{&payload{number, number*number + 1}} }

// A place is its own renewal.
type place func()

type record struct {
	_       [20]int
	wrapper *wrapper
}

var (
	globals     [rounds]*wrapper
	globalCount int
)

// boxed puts a value on the heap.
//
//go:noinline
func boxed[T any](value T) *T { return &value }

var kinds = []func(*wrapper) place{
	func(w *wrapper) place {
		p := boxed(w)
		return func() { *p = (*p).renew() }
	},
	func(w *wrapper) place {
		p := &globals[globalCount]
		globalCount++
		*p = w
		return func() { *p = (*p).renew() }
	},
	func(w *wrapper) place {
		p := boxed[any](w)
		return func() { *p = (*p).(*wrapper).renew() }
	},
	func(w *wrapper) place {
		p := boxed([2]*wrapper{1: w})
		return func() { *p = [2]*wrapper{1: p[1].renew()} }
	},
	func(w *wrapper) place {
		p := boxed(record{wrapper: w})
		return func() { *p = *boxed(record{wrapper: p.wrapper.renew()}) }
	},
	func(w *wrapper) place {
		s := boxed([]*wrapper{nil, nil, w})
		return func() { copy(*s, []*wrapper{nil, nil, (*s)[2].renew()}) }
	},
	func(w *wrapper) place {
		s := boxed([]*wrapper{w})
		return func() { *s = append((*s)[:0], (*s)[0].renew()) }
	},
	func(w *wrapper) place {
		s := boxed([]*wrapper{20: w})
		return func() {
			w := (*s)[20].renew()
			for i := range *s {
				(*s)[i] = nil
			}
			boxed(0)
			(*s)[20] = w
		}
	},
	func(w *wrapper) place {
		m := map[int]*wrapper{1: w}
		return func() {
			w := m[1].renew()
			delete(m, 1)
			m[1] = w
		}
	},
	func(w *wrapper) place {
		m := map[*wrapper]bool{w: true}
		return func() {
			for w := range m {
				clear(m)
				m[w.renew()] = true
				break
			}
		}
	},
	func(w *wrapper) place {
		c := make(chan *wrapper, 2)
		c <- w
		return func() { c <- (<-c).renew() }
	},
	func(w *wrapper) place {
		p := boxed(unsafe.Pointer(w))
		return func() {
			w := (*wrapper)(atomic.SwapPointer(p, nil))
			atomic.StorePointer(p, unsafe.Pointer(w.renew()))
		}
	},
	func(w *wrapper) place {
		p := new(atomic.Pointer[wrapper])
		p.Store(w)
		return func() { p.CompareAndSwap(p.Load(), p.Load().renew()) }
	},
	// The stack of a goroutine that is parked.
	func(w *wrapper) place {
		request, reply := make(chan struct{}), make(chan struct{})
		go func(p **wrapper) {
			w := *p
			*p = nil
			for range request {
				w = w.renew()
				reply <- struct{}{}
			}
		}(boxed(w))
		return func() {
			request <- struct{}{}
			<-reply
		}
	},
	// The queue of timers.
	func(w *wrapper) place {
		reply := make(chan *wrapper)
		start := func(w *wrapper) weak.Pointer[time.Timer] {
			return weak.Make(time.AfterFunc(time.Hour, func() { reply <- w }))
		}
		timer := boxed(start(w))
		return func() {
			timer.Value().Reset(0)
			*timer = start((<-reply).renew())
		}
	},
	// An object that may have been garbage when the collection began.
	func(w *wrapper) place {
		var strong *wrapper
		pointer := weak.Make(w)
		return func() {
			if strong != nil {
				pointer, strong = weak.Make(strong.renew()), nil
			} else if w := pointer.Value(); w != nil {
				strong = w.renew()
			} else {
				strong = wrap(1)
			}
		}
	},
}

// A chain keeps the collector from getting to the places early.
type link struct {
	next  *link
	place place
}

const rounds = 40

func main() {
	var chain *link
	for number := range rounds {
		for _, kind := range kinds {
			chain = &link{chain, kind(wrap(number))}
		}
	}
	for range 150 {
		for l := chain; l != nil; l = l.next {
			l.place()
		}
	}
}
