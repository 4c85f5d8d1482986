// RUN: check-run %s
// RUN: env GOMAXPROCS=1 check-run %s
// RUN: env GOMAXPROCS=64 check-run %s

// Pipes with deadlines, signals and child processes.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func pipes() {
	reader, writer, err := os.Pipe()
	must(err)
	buffer := make([]byte, 16)
	must(reader.SetReadDeadline(time.Now().Add(time.Millisecond)))
	_, err = reader.Read(buffer)
	fmt.Println("timed out:", errors.Is(err, os.ErrDeadlineExceeded))

	must(reader.SetReadDeadline(time.Time{}))
	time.AfterFunc(time.Millisecond, func() { fmt.Fprint(writer, "late") })
	n, err := reader.Read(buffer)
	fmt.Println(string(buffer[:n]), err)

	time.AfterFunc(time.Millisecond, func() { must(reader.Close()) })
	_, err = reader.Read(buffer)
	fmt.Println("closed:", errors.Is(err, os.ErrClosed))
	must(writer.Close())
}

// spawnAtDepth meets every position of a stack segment's end.
func spawnAtDepth(depth int) (string, error) {
	if depth > 0 {
		output, err := spawnAtDepth(depth - 1)
		return output + "", err
	}
	output, err := exec.Command(os.Args[0], "child").Output()
	return string(output), err
}

func main() {
	if len(os.Args) > 1 {
		fmt.Print("child")
		must(syscall.Kill(os.Getpid(), syscall.SIGTERM))
		time.Sleep(time.Minute)
	}
	pipes()

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	must(syscall.Kill(os.Getpid(), syscall.SIGTERM))
	fmt.Println("caught:", <-signals)

	// Enough goroutines that the next ones start on small stacks.
	for range 400 {
		go func() { select {} }()
	}
	time.Sleep(time.Millisecond)
	results := make(chan string)
	for depth := range 20 {
		go func() { results <- fmt.Sprintln(spawnAtDepth(depth * 7)) }()
	}
	counts := map[string]int{}
	for range 20 {
		counts[<-results]++
	}
	fmt.Printf("%#v\n", counts)
	fmt.Println(exec.Command("/nonexistent").Run())
	signal.Stop(signals)
}
