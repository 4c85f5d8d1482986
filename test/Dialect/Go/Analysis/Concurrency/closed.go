// RUN: go-translate --import-go %s | not go-opt --go-check-concurrency 2>&1 | grep -E ': (error|note): ' \
// RUN:   | FileCheck %s --implicit-check-not=error:

package closed

import "sync"

func Send() {
	c := make(chan int, 1)
	// CHECK: closed.go:[[#@LINE+4]]:{{.*}} error: send on a closed channel
	// CHECK-NEXT: closed.go:[[#@LINE+4]]:{{.*}} note: it is closed here
	// CHECK-NEXT: closed.go:[[#@LINE-3]]:{{.*}} note: the channel is made here
	// CHECK-NEXT: closed.go:[[#@LINE+1]]:{{.*}} note: the goroutine starts here
	go func() { c <- 1 }()
	close(c)
}

func EachCloses(workers int) {
	done := make(chan struct{})
	for range workers {
		go func() {
			defer close(done) // CHECK: :[[#@LINE]]:{{.*}} error: close of a closed channel
		}()
	}
	<-done
}

type Server struct{ quit chan bool }

func (s *Server) stop() {
	select {
	case <-s.quit:
	default:
		close(s.quit) // CHECK: :[[#@LINE]]:{{.*}} error: close of a closed channel
	}
}

func StopTwice() {
	s := &Server{quit: make(chan bool)}
	go s.stop()
	s.stop()
}

func AddTooLate() {
	c := make(chan int, 1)
	var group sync.WaitGroup
	work := func() {
		group.Add(1)
		c <- 1 // CHECK: :[[#@LINE]]:{{.*}} error: send on a closed channel
		group.Done()
	}
	go work()
	group.Wait()
	close(c)
}

func Given(c chan int, failed bool) {
	if failed {
		close(c)
	}
	close(c) // CHECK: :[[#@LINE]]:{{.*}} error: close of a closed channel
}
