// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: %if run-arm64 %{ check-run %s --arch=arm64 %}
// RUN: %if run-riscv64 %{ check-run %s --arch=riscv64 %}

// Every call of the source is a frame, inlined or not, and no wrapper is.
package main

import "runtime"

func report() {
	counters := make([]uintptr, 16)
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters)])
	for skip, more := 0, true; more; skip++ {
		var frame runtime.Frame
		frame, more = frames.Next()
		pc, _, line, _ := runtime.Caller(skip)
		println(frame.Function, runtime.FuncForPC(pc).Name(), line)
		if frame.Function == "main.main" {
			break
		}
	}
}

func inner()  { report() }
func middle() { inner() }

type value struct{ a, b int }

func (value) method() { middle() }

func choose(first bool) {
	if first {
		report()
	} else {
		report()
	}
}

var receiver interface{ method() } = value{}

var initialiser = func() string {
	pc, _, _, _ := runtime.Caller(1)
	return runtime.FuncForPC(pc).Name()
}()

func main() {
	println(initialiser)
	receiver.method()
	choose(receiver == nil)
	_, _, _, ok := runtime.Caller(100)
	println(ok, runtime.FuncForPC(1) == nil)
}
