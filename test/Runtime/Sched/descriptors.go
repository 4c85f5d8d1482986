// RUN: gomlir build -o %t %s
// RUN: %t
// RUN: %t closed 0<&- 1>&-

// Running out of descriptors is an ordinary error, even before the poller has
// got its own. Standard files that are closed at the start are opened.
package main

import (
	"errors"
	"os"
	"syscall"
	"time"
)

func openAll() (files []int) {
	for {
		file, err := syscall.Open("/dev/null", syscall.O_RDONLY, 0)
		if err != nil {
			return files
		}
		files = append(files, file)
	}
}

func main() {
	syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 32, Max: 32})
	files := openAll()
	if files[0] <= syscall.Stderr {
		panic("a file took the place of a standard one")
	}
	time.Sleep(time.Millisecond)
	if _, _, err := os.Pipe(); !errors.Is(err, syscall.EMFILE) {
		panic(err)
	}

	// A thread is waiting for this timer when the poller is made.
	time.AfterFunc(time.Hour, func() {})
	time.Sleep(time.Millisecond)
	for _, file := range files {
		syscall.Close(file)
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	defer writer.Close()
	reader.SetDeadline(time.Now().Add(time.Millisecond))
	if _, err := reader.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		panic(err)
	}
}
