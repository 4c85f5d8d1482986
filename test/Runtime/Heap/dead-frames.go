// RUN: check-run %s
// RUN: check-run %s --arch=arm64
// RUN: check-run %s --arch=riscv64

// A goroutine that waits for its next job does not keep the last one alive,
// however deep it waits, and what it still needs is left as it was.
package main

import (
	"runtime"
	"weak"
)

type job struct{ id, _, _ int }

// A request is too large for registers.
type request struct {
	job  *job
	rest [9]int
}

var sink int

//go:noinline
func look(r *request) { sink += r.job.id }

//go:noinline
func pause(signal chan bool) { <-signal }

func serve(requests chan request, signal chan bool, kept *job) {
	for {
		pause(signal)
		r := <-requests
		j := r.job
		look(&r)
		runtime.Gosched()
		sink += j.id + kept.id
		signal <- true
	}
}

func choose(first, second chan *job, signal chan bool) {
	for {
		select {
		case j := <-first:
			runtime.Gosched()
			sink += j.id
		case <-second:
		}
		signal <- true
	}
}

//go:noinline
func create(send func(*job)) weak.Pointer[job] {
	j := &job{id: 1}
	send(j)
	return weak.Make(j)
}

func main() {
	// With one processor, a goroutine is waiting again by the time that Gosched returns.
	runtime.GOMAXPROCS(1)
	requests, jobs, signal, done := make(chan request), make(chan *job), make(chan bool), make(chan bool)
	kept := create(func(j *job) { go serve(requests, signal, j) })
	go choose(jobs, make(chan *job), done)
	for range 3 {
		signal <- true
		served := create(func(j *job) { requests <- request{job: j} })
		<-signal
		chosen := create(func(j *job) { jobs <- j })
		<-done
		runtime.Gosched()
		runtime.GC()
		if served.Value() != nil || chosen.Value() != nil {
			println("a dead job was kept:", served.Value() != nil, chosen.Value() != nil)
		}
	}
	if kept.Value() == nil || sink != 12 {
		println("a live job was lost:", sink)
	}
}
