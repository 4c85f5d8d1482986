// RUN: gomlir build -o %t %s
// RUN: env GOMAXPROCS=1 timeout 300 %t
// RUN: env GOMAXPROCS=64 timeout 300 %t

// In an idle program no thread wakes. The count of context switches shows that
// whatever the machine's load.
package main

import (
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
)

func countSwitches() int64 {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Nvcsw + usage.Nivcsw
}

func countMicroseconds() int64 {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return (usage.Utime.Nano() + usage.Stime.Nano()) / 1e3
}

func main() {
	reader, writer, _ := os.Pipe()
	defer writer.Close()
	go reader.Read(make([]byte, 1))
	go syscall.Nanosleep(&syscall.Timespec{Sec: 1000}, nil)
	var group sync.WaitGroup
	for range 100 {
		group.Go(runtime.Gosched)
	}
	group.Wait()
	runtime.GC()

	// A monitor that kept ticking would switch 100 times in each round, and a
	// thread that spun would take much of it. Going to sleep takes a few.
	for {
		switches, microseconds := countSwitches(), countMicroseconds()
		time.Sleep(500 * time.Millisecond)
		if countSwitches()-switches < 25 && countMicroseconds()-microseconds < 5000 {
			return
		}
	}
}
