// RUN: go-translate --import-go %s | not go-opt --go-check-concurrency 2>&1 | grep -E ': (error|note): ' \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: go-translate --import-go -g %s | not go-opt --go-check-concurrency 2>&1 | grep -E ': (error|note): ' \
// RUN:   | FileCheck %s --implicit-check-not=error:

package main

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"
)

func timeout() int {
	c := make(chan int)
	// CHECK: blocking.go:[[#@LINE+3]]:{{.*}} goroutine can block for ever sending on a channel
	// CHECK-NEXT: blocking.go:[[#@LINE-2]]:{{.*}} note: the channel is made here
	// CHECK-NEXT: blocking.go:[[#@LINE+1]]:2: note: the goroutine starts here
	go func() { c <- 1 }()
	select {
	case n := <-c:
		return n
	case <-time.After(time.Second):
		return 0
	}
}

func firstOf(replicas []func() string) string {
	c := make(chan string)
	for _, replica := range replicas {
		go func() { c <- replica() }() // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} sending
	}
	return <-c
}

func earlyReturn(name string) error {
	done := make(chan error)
	go func() { done <- errors.New("late") }() // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} sending
	if _, err := os.Stat(name); err != nil {
		return err
	}
	return <-done
}

func cancelled(ctx context.Context) {
	c := make(chan int)
	go func() { c <- 1 }() // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} sending
	select {
	case <-c:
	case <-ctx.Done():
	}
}

func neverClosed(items []int) {
	jobs := make(chan int)
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			for range jobs { // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} receiving
			}
		})
	}
	for _, item := range items {
		jobs <- item
	}
	group.Wait() // CHECK: :[[#@LINE]]:{{.*}} note: another goroutine then waits for ever here
}

func missingDone(names []string) {
	var group sync.WaitGroup
	for _, name := range names {
		group.Add(1)
		go func() {
			if os.Remove(name) != nil {
				return
			}
			group.Done()
		}()
	}
	group.Wait() // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} waiting on WaitGroup group
}

func neverCancelled(keep bool) {
	ctx, cancel := context.WithCancel(context.Background())
	// CHECK: :[[#@LINE+2]]:{{.*}} error: {{.*}} receiving
	// CHECK-NEXT: :[[#@LINE-2]]:{{.*}} note: the context is made here
	go func() { <-ctx.Done() }()
	if !keep {
		defer cancel()
	}
	_ = cancel
}

func lostSignal() {
	cond := sync.NewCond(new(sync.Mutex))
	go cond.Signal()
	cond.L.Lock()
	cond.Wait() // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} waiting on a Cond
	cond.L.Unlock()
}

type pipe struct{ c chan int }

func nilChannel() {
	var p pipe
	p.c <- 1 // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} sending on a nil channel
}

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func afterLongWork() {
	sum := fibonacci(40)
	for i := range 100_000_000 {
		sum += i
	}
	c := make(chan int, 1)
	c <- sum
	c <- sum // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} sending
}

func besideDaemon() {
	go func() {
		for range time.Tick(time.Second) {
		}
	}()
	a, b := make(chan int), make(chan int)
	go func() {
		select { // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} in a select
		case <-a:
		case b <- 1:
		}
	}()
}

var results = make(chan int)

func main() {
	for i := range 100 {
		go func() { results <- i }()
	}
	for i := 0; i <= 100; i++ {
		<-results // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} receiving
	}
}
