// What stays on the stack allocates nothing, and what must not stay there keeps
// its value.
// RUN: check-run %s

package main

import (
	"runtime"
	"sort"
	"strconv"
	"strings"
)

//go:noinline
func allocations(name string, f func()) {
	var before, after runtime.MemStats
	const runs = 100
	f()
	runtime.ReadMemStats(&before)
	for range runs {
		f()
	}
	runtime.ReadMemStats(&after)
	println(name, (after.Mallocs-before.Mallocs)/runs)
}

type point struct{ x, y int }

func (p point) area() int { return p.x * p.y }

func newPoint(x int) *point { return &point{x, x} }

//go:noinline
func pass(p *point) *point { return p }

type node struct {
	next  *node
	value int
}

var (
	total int
	sink  *point
	text  = "a text that is longer than any buffer in a frame"
	table = map[string]int{text: 1}
	room  = make([]byte, 0, 1024)
)

//go:noinline
func overwriteStack() {
	var junk [256]int
	for i := range junk {
		junk[i] = -1
	}
	total += junk[total&255] + 1
}

func main() {
	allocations("constructor", func() { total += pass(newPoint(total)).x })
	allocations("global", func() { sink = pass(newPoint(total)) })
	allocations("interface", func() {
		var shape interface{ area() int } = point{total, 2}
		total += shape.area()
	})
	allocations("defer", func() {
		n := 0
		defer func(by int) { total += n + by }(total)
		n++
	})
	allocations("append", func() {
		var list []int
		for i := range 3 {
			list = append(list, i)
		}
		total += list[2]
	})
	allocations("append zeros", func() { room = append(room[:0], make([]byte, len(text)*10)...) })
	allocations("borrowed", func() { total += table[string([]byte(text))] })
	allocations("other package", func() {
		var digits [20]byte
		total += len(strconv.AppendInt(digits[:0], 12345, 10)) + strings.NewReader(text).Len()
	})
	allocations("sort", func() {
		numbers := []int{3, 1, 2}
		sort.Sort(sort.IntSlice(numbers))
		total += numbers[0]
	})

	var list *node
	var counters []func() int
	for i := range 3 {
		list = &node{list, i}
		counters = append(counters, func() int { return i })
	}
	overwriteStack()
	println(list.value, list.next.value, list.next.next.value, counters[0](), counters[2]())

	bytes := []byte("abc")
	snapshot := string(bytes)
	bytes[0] = 'x'
	println(snapshot == "abc", string(bytes) == "xbc")

	room = append(room[:0], "dirty"...)
	println(append(room[:1], make([]byte, len(snapshot))...)[3])
}
