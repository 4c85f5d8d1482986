// Signals that the program does not ask for end it as they do with gc.

// RUN: gomlir build -o %t %s
// DEFINE: %{case} =
// DEFINE: %{check} = (env --default-signal %t %{case}; echo "exit status $?") 2>&1 | FileCheck %s --check-prefix=%{case}

package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// REDEFINE: %{case} = PIPE
// RUN: %{check}
// PIPE:      write |1: broken pipe
// PIPE-NEXT: exit status 141
func breakPipe() {
	reader, writer, _ := os.Pipe()
	reader.Close()
	_, err := writer.WriteString("lost")
	println(err.Error())
	syscall.Dup3(int(writer.Fd()), 1, 0)
	os.Stdout.WriteString("lost")
}

// REDEFINE: %{case} = RESET
// RUN: %{check}
// RESET: received terminated
// RESET: exit status 143
func reset() {
	received := make(chan os.Signal, 1)
	signal.Notify(received, syscall.SIGTERM)
	syscall.Kill(os.Getpid(), syscall.SIGTERM)
	println("received", (<-received).String())
	signal.Reset(syscall.SIGTERM)
	raise(syscall.SIGTERM)
}

// REDEFINE: %{case} = ABORT
// RUN: %{check}
// ABORT: SIGABRT: abort
// ABORT: main.raise(
// ABORT: exit status 2
func raise(number syscall.Signal) {
	syscall.Kill(os.Getpid(), number)
	time.Sleep(time.Minute)
}

func main() {
	switch os.Args[1] {
	case "PIPE":
		breakPipe()
	case "RESET":
		reset()
	case "ABORT":
		raise(syscall.SIGABRT)
	}
}
