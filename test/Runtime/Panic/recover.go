// RUN: check-run %s
// RUN: check-run %s -O0
// RUN: %if run-arm64 %{ check-run %s --arch=arm64 %}
// RUN: %if run-riscv64 %{ check-run %s --arch=riscv64 %}

// Which calls of recover stop a panic, and what the program finds afterwards.
package main

import "runtime"

func show(value any) {
	if text, ok := value.(string); ok {
		println("recovered", text)
	} else {
		println("recovered nothing:", value == nil)
	}
}

func handle() { show(recover()) }

func indirect() {
	defer handle()
	defer func() { handle() }()
	defer recover()
	panic("only by the deferred function")
}

type handler struct{ a, b int }

func (handler) handle() { show(recover()) }

func throughWrappers() {
	var h interface{ handle() } = &handler{}
	method := h.handle
	defer method()
	panic("through wrappers")
}

func throughGrowth() {
	defer func() {
		var large [1 << 17]byte
		large[len(word)] = 1
		show(recover())
		println(large[len(word)+1])
	}()
	panic("on a new segment")
}

var word = "word"

func nested() {
	defer handle()
	defer func() {
		defer handle()
		panic("inner")
	}()
	panic("outer")
}

func replaced() {
	defer handle()
	defer handle()
	defer panic("second")
	panic("first")
}

//go:noinline
func descend(depth, a, b, c int, x float64) (int, float64) {
	if depth == 0 {
		panic("from the depths")
	}
	n, y := descend(depth-1, b, c, a+1, x+1)
	return n + a*b*c, y * x
}

func catch() (result int) {
	defer func() {
		show(recover())
		result++
	}()
	result = 41
	descend(100000, 1, 2, 3, 4)
	return 0
}

// The values lie in callee-saved registers, which descend overwrites.
func registers(n int) {
	a, b, c, x := n*3, n*5, n*7, float64(n)*1.5
	for range n {
		a += catch()
		b, c, x = b+a, c+b, x*2
	}
	println(a, b, c, int(x))
}

func goexit() {
	done := make(chan bool)
	go func() {
		defer close(done)
		func() {
			defer handle()
			defer panic("during Goexit")
			defer handle()
			runtime.Goexit()
		}()
		println("Goexit was abandoned")
	}()
	<-done
}

func main() {
	indirect()
	throughWrappers()
	throughGrowth()
	nested()
	replaced()
	registers(len(word) / 2)
	goexit()
}
