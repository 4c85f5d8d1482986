// RUN: go-translate --import-go %s | go-opt --go-check-concurrency -o /dev/null 2>&1 | count 0

package main

import (
	"fmt"
	"os"
	"os/signal"
	"sync"
	"time"
)

var messages = make(chan string)

// Its only caller passes a count that fits.
func fill(n int) {
	c := make(chan int, 2)
	for i := range n {
		c <- i
	}
}

func sieve(in <-chan int, prime int) chan int {
	out := make(chan int)
	go func() {
		for {
			if n := <-in; n%prime != 0 {
				out <- n
			}
		}
	}()
	return out
}

func startCounter() {
	add, read := make(chan int), make(chan int)
	go func() {
		for total := 0; ; {
			select {
			case n := <-add:
				total += n
			case read <- total:
			}
		}
	}()
	add <- 1
	<-read
}

func orderBySleep() {
	c := make(chan int)
	go func() { <-c }()
	time.Sleep(10 * time.Millisecond)
	select {
	case c <- 1:
	default:
	}
}

func waitForFlag() {
	cond := sync.NewCond(new(sync.Mutex))
	isReady := false
	go func() {
		cond.L.Lock()
		isReady = true
		cond.L.Unlock()
		cond.Broadcast()
	}()
	cond.L.Lock()
	defer cond.L.Unlock()
	for !isReady {
		cond.Wait()
	}
}

func main() {
	go func() {
		for message := range messages {
			fmt.Println(message)
		}
	}()
	messages <- "start"
	fill(2)
	startCounter()
	orderBySleep()
	waitForFlag()

	numbers := make(chan int)
	go func(out chan int) {
		for n := 2; ; n++ {
			out <- n
		}
	}(numbers)
	for range 4 {
		numbers = sieve(numbers, <-numbers)
	}

	loaded := make(chan int)
	go func() { loaded <- 1 }()
	if _, err := os.Getwd(); err != nil {
		return
	}
	<-loaded

	failed, signals := make(chan error), make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() { failed <- os.Chdir("/") }()
	select {
	case <-failed:
	case <-signals:
	}
}
