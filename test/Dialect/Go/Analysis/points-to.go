// RUN: go-translate --import-go %s | go-opt --go-print-points-to -o /dev/null 2>&1 | FileCheck %s
// RUN: go-translate --import-go -g %s | go-opt --go-print-points-to -o /dev/null 2>&1 | FileCheck %s

package main

import (
	"fmt"
	"unsafe"
)

type pair struct{ left, right *int }

var a, b, c, d, e, f int
var table = []pair{{left: &a, right: &b}}

// CHECK-LABEL: {{^}}main.fields{{$}}
// CHECK-NEXT: result 0 -> main.a{{$}}
// CHECK-NEXT: result 1 -> main.b{{$}}
func fields() (*int, *int) {
	p := table[0]
	return p.left, p.right
}

// CHECK-LABEL: {{^}}main.containers{{$}}
// CHECK-NEXT: result 0 -> main.c{{$}}
func containers() *int {
	m := map[*int]*int{&d: &c}
	ch := make(chan any, 2)
	ch <- append([]*int(nil), m[&d])
	ch <- &d
	return (<-ch).([]*int)[0]
}

// CHECK-LABEL: {{^}}main.copies{{$}}
// CHECK-NEXT: result 0 -> main.c{{$}}
// CHECK-NEXT: result 1 -> main.d{{$}}
func copies() (key, element *int) {
	list := make([]*int, 1)
	copy(list, append([]*int{}, []*int{&d}...))
	for key, element = range map[*int]*int{&c: list[0]} {
	}
	return
}

// CHECK-LABEL: {{^}}main.handedOver{{$}}
// CHECK-NEXT: result 0 -> main.e, unknown{{$}}
func handedOver() *int {
	p := &e
	fmt.Sscan("", &p)
	return p
}

// A pointer to one field lets unsafe code write the other.
// CHECK-LABEL: {{^}}main.arithmetic{{$}}
// CHECK-NEXT: result 0 -> main.f, unknown{{$}}
func arithmetic() *int {
	p := pair{right: &f}
	*(**int)(unsafe.Add(unsafe.Pointer(&p.left), 8)) = nil
	return p.right
}

// CHECK-LABEL: {{^}}main.parts{{$}}
// CHECK-NEXT: parameter 0 -> go.alloc p at points-to.go
// CHECK: parameters 0 and 1: MayAlias
// CHECK-NEXT: parameters 0 and 2: MayAlias
// CHECK-NEXT: parameters 1 and 2: NoAlias
func parts(whole *pair, left, right **int) {}

func main() {
	var p pair
	parts(&p, &p.left, &p.right)
}
