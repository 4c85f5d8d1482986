// RUN: gomlir build -o %t %s
// RUN: timeout 300 %t
// RUN: env GOMAXPROCS=3 %t

// GOMAXPROCS follows the cores that the process may use, unless it was chosen.
// The unit tests cover the limits of control groups.
package main

import (
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

type mask [128]uint64

func setAffinity(m *mask) {
	if _, _, err := syscall.AllThreadsSyscall(syscall.SYS_SCHED_SETAFFINITY, 0, unsafe.Sizeof(*m), uintptr(unsafe.Pointer(m))); err != 0 {
		panic(err)
	}
}

func main() {
	var all, one mask
	syscall.RawSyscall(syscall.SYS_SCHED_GETAFFINITY, 0, unsafe.Sizeof(all), uintptr(unsafe.Pointer(&all)))
	for i, word := range all {
		if one[i] = word & -word; word != 0 {
			break
		}
	}

	initial := runtime.GOMAXPROCS(0)
	setAffinity(&one)
	if os.Getenv("GOMAXPROCS") != "" {
		for range 15 {
			time.Sleep(100 * time.Millisecond)
		}
		if runtime.GOMAXPROCS(0) != 3 {
			panic("the chosen value has changed")
		}
		if runtime.SetDefaultGOMAXPROCS(); runtime.GOMAXPROCS(0) != 1 {
			panic("the default is not the number of cores")
		}
		return
	}
	for runtime.GOMAXPROCS(0) != 1 {
		time.Sleep(10 * time.Millisecond)
	}
	setAffinity(&all)
	for runtime.GOMAXPROCS(0) != initial {
	}
}
