// SIGQUIT shows every goroutine, with what it waits for.

// RUN: gomlir build -o %t %s
// RUN: (%t; echo "exit status $?") > %t.out 2>&1
// RUN: FileCheck %s < %t.out

// CHECK:      SIGQUIT: quit
// CHECK-NEXT: PC=0x{{[0-9a-f]+}} m={{[0-9]+}} sigcode=0
// CHECK-DAG:  [chan receive]:
// CHECK-DAG:  [chan send]:
// CHECK-DAG:  [select]:
// CHECK-DAG:  [sleep]:
// CHECK-DAG:  {{^}}time.Sleep(
// CHECK-DAG:  [sync.Mutex.Lock]:
// CHECK-DAG:  {{^}}internal/sync.runtime_SemacquireMutex(
// CHECK-DAG:  [sync.WaitGroup.Wait]:
// CHECK-DAG:  [sync.Cond.Wait]:
// CHECK-DAG:  [IO wait]:
// CHECK-DAG:  {{^}}internal/poll.runtime_pollWait(
// CHECK-DAG:  [syscall, locked to thread]:
// CHECK-DAG:  created by main.startSpinner in goroutine 1
// CHECK:      exit status 2
package main

import (
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

func startSpinner() {
	go func() {
		for {
		}
	}()
}

func main() {
	var mutex sync.Mutex
	var group sync.WaitGroup
	mutex.Lock()
	group.Add(1)
	reader, writer, _ := os.Pipe()
	defer writer.Close()

	waits := map[string]func(){
		"chan receive": func() { <-make(chan int) },
		"chan send":    func() { make(chan int) <- 0 },
		"select": func() {
			select {
			case <-make(chan int):
			case <-make(chan int):
			}
		},
		"sleep":               func() { time.Sleep(time.Hour) },
		"sync.Mutex.Lock":     mutex.Lock,
		"sync.WaitGroup.Wait": group.Wait,
		"sync.Cond.Wait": func() {
			condition := sync.NewCond(new(sync.Mutex))
			condition.L.Lock()
			condition.Wait()
		},
		"IO wait": func() { reader.Read(make([]byte, 1)) },
		"syscall, locked to thread": func() {
			runtime.LockOSThread()
			for {
				syscall.Nanosleep(&syscall.Timespec{Sec: 1000}, nil)
			}
		},
	}
	buffer := make([]byte, 1<<16)
	for state, wait := range waits {
		go wait()
		for !strings.Contains(string(buffer[:runtime.Stack(buffer, true)]), "["+state+"]") {
			runtime.Gosched()
		}
	}
	startSpinner()
	syscall.Kill(os.Getpid(), syscall.SIGQUIT)
	select {}
}
