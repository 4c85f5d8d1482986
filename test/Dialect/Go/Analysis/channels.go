// RUN: go-translate --import-go %s | go-opt --go-print-channels -o /dev/null 2>&1 | FileCheck %s

package main

import "sync"

type pipe struct{ data, quit chan int }

func (p *pipe) produce() {
	defer close(p.data)
	select {
	case p.data <- 1:
	case <-p.quit:
	}
}

func main() {
	p := &pipe{
		// CHECK: go.chan.make at channels.go:[[#@LINE+4]]:{{[0-9]+$}}
		// CHECK-DAG: send: go.select at {{.*}} on go.go at channels.go:[[#@LINE+9]]:{{[0-9]+$}}
		// CHECK-DAG: close: go.chan.close at {{.*}} on go.go at channels.go:[[#@LINE+8]]:{{[0-9]+$}}
		// CHECK-DAG: receive: go.chan.recv at {{.*}} on unknown{{$}}
		data: make(chan int),
		// CHECK: go.chan.make at channels.go:[[#@LINE+3]]:{{[0-9]+$}}
		// CHECK-NEXT: receive: go.select
		// CHECK-NEXT: close: go.chan.close at {{.*}} on go.call at channels.go:[[#@LINE+5]]:{{[0-9]+$}}
		quit: make(chan int),
	}
	go p.produce()
	var group sync.WaitGroup
	group.Go(func() { close(p.quit) })
	<-p.data
}
