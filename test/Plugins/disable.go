// Each optional pass can be switched off, and the program stays the same.

// RUN: for pass in devirtualize escape-analysis inline promote remove-unused simplify; do \
// RUN:   check-run -verify -disable-pass=go-$pass %s || exit 1; done

// RUN: gomlir build -emit=optimized %s | FileCheck %s --check-prefix=ALL
// ALL-NOT:   go.func internal @main.main.func1
// ALL-LABEL: go.func @main.main(
// ALL-NOT:     {{go\.(iface\.)?call|go\.add }}
// ALL:         go.alloc "table" stack
// ALL-NOT:     {{go\.(iface\.)?call|go\.add }}
// ALL:         go.return
// ALL-NOT:   go.func internal @main.main.func1

// DEFINE: %{without} = gomlir build -emit=optimized -disable-pass
// RUN: %{without}=go-devirtualize %s | grep go.iface.call
// RUN: %{without}=go-escape-analysis %s | grep 'go.alloc "table" :'
// RUN: %{without}=go-inline %s | grep go.call_indirect
// RUN: %{without}=go-promote %s | grep 'go.alloc "one"'
// RUN: %{without}=go-remove-unused %s | grep 'go.func internal @main.main.func1'
// RUN: %{without}=go-simplify %s | grep "go.add "
// RUN: go-translate --import-go %s | go-opt --go-optimize=disable=go-inline,go-promote | grep 'go.alloc "one"'

// RUN: not %{without}=go-flatten %s 2>&1 | FileCheck %s --check-prefix=NEEDED
// NEEDED: go-flatten is not one of the optional passes: go-devirtualize,

package main

type sizer interface{ size() int }

type box struct{}

func (*box) size() int { return 2 }

var index = 3

func main() {
	one := 1
	var s sizer = &box{}
	next := func(n int) int { return n + one }
	var table [8]int
	table[index] = next(s.size())
	println(table[3])
}
