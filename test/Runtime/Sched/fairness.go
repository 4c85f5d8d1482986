// RUN: gomlir build -o %t %s
// RUN: env GOMAXPROCS=1 timeout 300 %t
// RUN: env GOMAXPROCS=2 timeout 300 %t
// RUN: env GOMAXPROCS=64 timeout 300 %t

// Under each load, which lasts until they are done, timers, the poller, the
// collector and a goroutine that yields all make progress.
package main

import (
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

var (
	isOver atomic.Bool
	load   sync.WaitGroup
)

func spin() {
	for !isOver.Load() {
	}
}

func pingPong() {
	ping, pong := make(chan bool), make(chan bool)
	load.Go(func() {
		for range ping {
			pong <- true
		}
	})
	for !isOver.Load() {
		ping <- true
		<-pong
	}
	close(ping)
}

// Each goroutine of the chain hands its time slice to the next.
func chain() {
	if !isOver.Load() {
		load.Go(chain)
	}
}

// The queues are never empty, and no time slice is overdue.
func ring() {
	token := make(chan bool, 4)
	for range 8 {
		load.Go(func() {
			for !isOver.Load() {
				token <- true
				runtime.Gosched()
				<-token
			}
		})
	}
}

// The processor passes from thread to thread, and each is a new one.
func endThreads() {
	for !isOver.Load() {
		done := make(chan bool)
		go func() {
			runtime.LockOSThread()
			close(done)
		}()
		<-done
	}
}

func makeProgress() {
	time.Sleep(time.Millisecond)

	reader, writer, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	defer reader.Close()
	time.AfterFunc(time.Millisecond, func() { writer.Close() })
	reader.Read(make([]byte, 1))

	runtime.GC()
	runtime.Gosched()
}

func main() {
	for _, work := range []func(){spin, pingPong, chain, ring, endThreads} {
		isOver.Store(false)
		for range min(runtime.GOMAXPROCS(0)+1, 8) {
			load.Go(work)
		}
		makeProgress()
		isOver.Store(true)
		load.Wait()
	}

	var pipe [2]int
	syscall.Pipe(pipe[:])
	var blocked atomic.Int32
	for range 1000 {
		load.Go(func() {
			blocked.Add(1)
			syscall.Read(pipe[0], make([]byte, 1))
		})
	}
	for isLast := false; !isLast; makeProgress() {
		isLast = blocked.Load() == 1000
	}
	syscall.Close(pipe[1])
	load.Wait()
}
