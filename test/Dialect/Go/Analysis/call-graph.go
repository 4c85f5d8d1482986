// RUN: go-translate --import-go %s | go-opt --go-print-call-graph -o /dev/null 2>&1 | FileCheck %s
// RUN: go-translate --import-go %s | go-opt --go-flatten --go-promote --go-print-call-graph -o /dev/null 2>&1 | FileCheck %s

package main

import (
	"fmt"
	"os"
	"sync"
)

type shape interface{ area() int }

type square struct{}
type circle struct{}
type unused struct{}

func (square) area() int  { return 1 }
func (*circle) area() int { return 2 }
func (unused) area() int  { return 3 }

// CHECK-LABEL: {{^}}main.measure{{$}}
// CHECK-NEXT: go.iface.call at {{.*}} -> main.(*circle).area, main.square.area{{$}}
func measure(s shape) int { return s.area() }

type hooks struct{ before, after func() }

// CHECK-LABEL: {{^}}main.run{{$}}
// CHECK-NEXT: go.defer at {{.*}} -> main.second{{$}}
// CHECK-NEXT: go.go at {{.*}} -> main.first{{$}}
func run(h *hooks) {
	defer h.after()
	go h.before()
}

func first()  {}
func second() {}

// CHECK-LABEL: {{^}}main.callBack{{$}}
// CHECK-NEXT: -> main.first, sync.(*Once).Do{{$}}
// CHECK-NEXT: go.iface.call at {{.*}} -> unknown{{$}}
func callBack(once *sync.Once) string {
	once.Do(first)
	return os.ErrExist.Error()
}

type name struct{}

// Package fmt finds the method by an assertion, in a field that it finds by reflection.
// CHECK-LABEL: {{^}}main.name.String (unknown callers)
func (name) String() string { return "" }

// CHECK-LABEL: {{^}}main.main (unknown callers)
func main() {
	measure(square{})
	measure(&circle{})
	var _ shape = unused{}
	run(&hooks{before: first, after: second})
	callBack(new(sync.Once))
	fmt.Println(struct{ Name name }{})
}
