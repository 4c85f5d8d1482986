// Faults end the program as they do with gc.

// RUN: gomlir build -o %t %s
// DEFINE: %{case} =
// DEFINE: %{check} = (%t %{case} %t.crash; echo "exit status $?") 2>&1 | FileCheck %s --check-prefixes=%{case},EXIT

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"
	"unsafe"
)

var cases = map[string]func(){
	"STACK": overflow, "THREADS": exhaustThreads, "MAP": raceOnMap, "UNLOCK": unlockTwice, "NIL-GO": startNil,
	"FAULT": touchProtected, "WILD": touchUnmapped,
}

// REDEFINE: %{case} = STACK
// RUN: %{check}
// RUN: (cat %t.crash; echo exit status 2) | FileCheck %s --check-prefixes=STACK,EXIT
// STACK:      runtime: goroutine stack exceeds 1048576-byte limit
// STACK:      fatal error: stack overflow
// STACK:      goroutine 1 [running]:
// STACK-NEXT: main.descend(
// STACK:      frames elided...
// STACK:      main.overflow(
func overflow() {
	debug.SetMaxStack(1 << 20)
	println(descend(1))
}

func descend(depth int) int { return descend(depth+1) ^ descend(depth+2) }

// REDEFINE: %{case} = THREADS
// RUN: %{check}
// THREADS:      runtime: program exceeds 90-thread limit
// THREADS-NEXT: fatal error: thread exhaustion
// THREADS:      [syscall]:
// THREADS:      main.exhaustThreads.func1(
func exhaustThreads() {
	debug.SetMaxThreads(90)
	for range 200 {
		go func() {
			for {
				syscall.Nanosleep(&syscall.Timespec{Sec: 1000}, nil)
			}
		}()
	}
	select {}
}

// REDEFINE: %{case} = MAP
// RUN: %{check}
// RUN: (cat %t.crash; echo exit status 2) | FileCheck %s --check-prefixes=MAP,EXIT
// MAP: fatal error: concurrent map writes
// MAP: [running]:
// MAP: main.raceOnMap.func1(
func raceOnMap() {
	runtime.GOMAXPROCS(4)
	shared := map[int]int{0: 0}
	for range 4 {
		go func() {
			for {
				shared[0]++
			}
		}()
	}
	select {}
}

// A mistake of the program's shows only the goroutine that made it.
//
// REDEFINE: %{case} = UNLOCK
// RUN: %{check}
// UNLOCK:     fatal error: sync: unlock of unlocked mutex
// UNLOCK:     goroutine 1 [running]:
// UNLOCK:     main.unlockTwice(
// UNLOCK-NOT: goroutine
func unlockTwice() {
	go func() { select {} }()
	defer func() { recover() }()
	new(sync.Mutex).Unlock()
}

// REDEFINE: %{case} = NIL-GO
// RUN: %{check}
// RUN: (cat %t.crash; echo exit status 2) | FileCheck %s --check-prefixes=NIL-GO,EXIT
// NIL-GO: fatal error: go of nil func value
// NIL-GO: main.startNil(
func startNil() { go unset() }

var unset func()

// REDEFINE: %{case} = FAULT
// RUN: %{check}
// FAULT:      page [[PAGE:0x[0-9a-f]+]]
// FAULT-NEXT: panic: runtime error: invalid memory address or nil pointer dereference
// FAULT-NEXT: [signal SIGSEGV: segmentation violation code=0x2 addr=[[PAGE]] pc=0x
func touchProtected() {
	page, _ := syscall.Mmap(-1, 0, 4096, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	println("page", unsafe.SliceData(page))
	debug.SetPanicOnFault(true)
	println(page[0])
}

// REDEFINE: %{case} = WILD
// RUN: %{check}
// WILD:      unexpected fault address 0x
// WILD-NEXT: fatal error: fault
// WILD:      main.touchUnmapped(
func touchUnmapped() {
	defer func() { recover() }()
	page, _ := syscall.Mmap(-1, 0, 4096, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	println(page[0])
}

func main() {
	file, err := os.Create(os.Args[2])
	if err != nil {
		panic(err)
	}
	debug.SetCrashOutput(file, debug.CrashOptions{})
	cases[os.Args[1]]()
}

// EXIT: exit status 2
