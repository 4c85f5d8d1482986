// RUN: go-translate --import-go %s | go-opt --go-check-concurrency=effort=2 -o /dev/null 2>&1 | count 0

package correct

import (
	"container/list"
	"context"
	"io"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

func Pool(items []int, workers int, work func(int) int) (sum int) {
	jobs, results := make(chan int), make(chan int)
	var group sync.WaitGroup
	for range min(workers, runtime.NumCPU()) {
		group.Go(func() {
			for job := range jobs {
				results <- work(job)
			}
		})
	}
	go func() {
		for _, item := range items {
			jobs <- item
		}
		close(jobs)
		group.Wait()
		close(results)
	}()
	for result := range results {
		sum += result
	}
	return sum
}

func FirstError(tasks map[string]func() error) error {
	errs := make(chan error, len(tasks))
	for _, task := range tasks {
		go func() { errs <- task() }()
	}
	for range len(tasks) {
		if err := <-errs; err != nil {
			return err
		}
	}
	return nil
}

func Chunks(data []int, size int) {
	count := (len(data) + size - 1) / size
	done := make(chan bool)
	for at := 0; at < len(data); at += size {
		go func() { done <- true }()
	}
	for ; count > 0; count-- {
		<-done
	}
}

func count(ctx context.Context) <-chan int {
	out := make(chan int)
	go func() {
		defer close(out)
		for n := 0; ; n++ {
			select {
			case out <- n:
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}

func Take(ctx context.Context, limit int) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for n := range count(ctx) {
		if n >= limit {
			break
		}
	}
}

func Timeout(work func() int) int {
	c := make(chan int, 1)
	go func() { c <- work() }()
	timer := time.NewTimer(time.Second)
	select {
	case n := <-c:
		if !timer.Stop() {
			<-timer.C
		}
		return n
	case <-timer.C:
		return 0
	}
}

func Limit(tasks []func()) {
	slots := make(chan struct{}, 2)
	for _, task := range tasks {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			task()
		}()
	}
	for range cap(slots) {
		slots <- struct{}{}
	}
}

// The counts are fixed, by functions that the check does not run.
func Words() {
	c := make(chan string)
	for _, word := range strings.Fields("one two") {
		go func() { c <- word }()
	}
	<-c
	<-c
}

func Queue() {
	c, queue := make(chan int), list.New()
	for i := range 2 {
		queue.PushBack(i)
		go func() { c <- i }()
	}
	for e := queue.Front(); e != nil; e = e.Next() {
		<-c
	}
}

// The pipe orders the send and the close.
func Piped() {
	c := make(chan int, 1)
	r, w := io.Pipe()
	go func() {
		c <- 1
		w.Close()
	}()
	io.ReadAll(r)
	close(c)
}

func LastCloses(n int32) {
	var left atomic.Int32
	left.Store(n)
	done := make(chan bool)
	for range n {
		go func() {
			if left.Add(-1) == 0 {
				close(done)
			}
		}()
	}
	<-done
}

func CloseSafely() {
	c := make(chan int)
	var once sync.Once
	go once.Do(func() { close(c) })
	once.Do(func() { close(c) })
	defer func() { recover() }()
	close(c)
}

func HandOver() {
	var mu sync.Mutex
	mu.Lock()
	time.AfterFunc(time.Second, mu.Unlock)
	mu.Lock()
	go mu.Unlock()
	mu.Lock()
}

type Store struct {
	gate, left, right sync.Mutex
	isSafe            bool
	parent            *Store
	requests          chan chan int
}

func (s *Store) Conditional(keys []string) {
	for range keys {
		if s.isSafe {
			s.left.Lock()
		}
		runtime.GC()
		if s.isSafe {
			s.left.Unlock()
		}
	}
}

func (s *Store) flush(isLocked bool) {
	if !isLocked {
		s.left.Lock()
		defer s.left.Unlock()
	}
}

func (s *Store) Flush() {
	s.flush(false)
	s.left.Lock()
	defer s.left.Unlock()
	s.flush(true)
	if s.parent != nil {
		s.parent.left.Lock()
		s.parent.left.Unlock()
	}
}

// On success the caller has the lock.
func (s *Store) Begin() error {
	s.left.Lock()
	if !s.isSafe {
		s.left.Unlock()
		return io.EOF
	}
	return nil
}

// The caller has the lock before and after.
func (s *Store) Pause() {
	s.left.Unlock()
	runtime.Gosched()
	s.left.Lock()
}

// The gate keeps these two apart.
func (s *Store) Forwards() {
	s.gate.Lock()
	defer s.gate.Unlock()
	s.left.Lock()
	defer s.left.Unlock()
	s.right.Lock()
	defer s.right.Unlock()
}

func (s *Store) Backwards() {
	s.gate.Lock()
	defer s.gate.Unlock()
	s.right.Lock()
	defer s.right.Unlock()
	s.left.Lock()
	defer s.left.Unlock()
}

func NewStore() *Store {
	s := &Store{requests: make(chan chan int)}
	go func() {
		for reply := range s.requests {
			reply <- 1
		}
	}()
	return s
}

func (s *Store) Ask() int {
	reply := make(chan int)
	s.requests <- reply
	return <-reply
}
