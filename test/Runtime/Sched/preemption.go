// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: %if run-arm64 %{ check-run %s --arch=arm64 %}
// RUN: %if run-riscv64 %{ check-run %s --arch=riscv64 %}

// A loop without calls holds up neither other goroutines nor the collector.
package main

import "runtime"

var sink int

func main() {
	runtime.GOMAXPROCS(1)
	for range 2 {
		go func() {
			for i := 0; ; i++ {
				sink += i
			}
		}()
	}
	runtime.Gosched()
	runtime.GC()
	println(runtime.GOMAXPROCS(3), runtime.NumGoroutine())
	runtime.GC()
}
