// This program has a bug that seldom shows: it takes for granted that a new
// goroutine does not run at once.
package main

import (
	"runtime"
	"sync/atomic"
)

func main() {
	runtime.GOMAXPROCS(1)
	var limit atomic.Int64
	seen := make(chan int64)
	go func() { seen <- limit.Load() }()
	limit.Store(10)
	println("the worker's limit is", <-seen)
}
