// RUN: go-translate --import-go %s | not go-opt --go-check-concurrency 2>&1 | grep '^[^ ]*: error: ' \
// RUN:   | FileCheck %s --implicit-check-not=error:

// The check computes with a program's data. In each function the first receive
// would block if it got a value wrong, and the second shows that it got there.
package main

import (
	"context"
	"errors"
	"math/rand"
	"sync/atomic"
)

type point struct{ x, y int }

func (p point) sum() int { return p.x + p.y }

var primes = []int16{2, 3, 5}
var corners = [...]point{{0, 1}, {2, 3}}
var hooks = []func() string{prefix}

func prefix() string { return "a" }
func fail()          { panic("on purpose") }

func oneIf(holds bool) chan int {
	c := make(chan int, 1)
	if holds {
		c <- 1
	}
	return c
}

func slices() {
	list := make([]int, 2, 3)
	alias := append(list, 7)
	grown := append(alias, alias[1:]...)
	alias[0] = 5
	copied := copy(list[1:], grown[4:])
	clear(grown[2:3])
	c := oneIf(list[0] == 5 && list[1] == 7 && copied == 1 && len(grown) == 5 && grown[0]+grown[2] == 0 && cap(list) == 3)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func texts() {
	text := prefix() + "bé"
	count := 0
	for _, r := range text[:2] {
		count += int(r - 'a')
	}
	c := oneIf(text[1] == 'b' && len([]byte(text)) == 4 && count == 1 && text > "aa" && text[:1] == "a")
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func maps() {
	counts := map[string]int{"a": 1, "b": 2, "c": 4}
	counts["a"] += 8
	delete(counts, "b")
	sum := 0
	for _, n := range counts {
		sum += n
	}
	_, present := counts["b"]
	size := len(counts)
	clear(counts)
	c := oneIf(sum == 13 && !present && size == 2 && len(counts) == 0)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func floats() {
	x := float64(len(prefix())) + 0.5
	y := float32((x*4 - 1) / 2)
	c := oneIf(y > 2 && int(y) == 2)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func interfaces() {
	var held any = point{1, 2}
	_, isInt := held.(int)
	summer, sums := held.(interface{ sum() int })
	c := oneIf(!isInt && sums && summer.sum() == 3 && held.(point).y == 2)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func arrays() {
	var local [3]point
	local[1].x = 4
	whole := local
	local[1].x = 5
	c := oneIf(whole[1].x == 4 && whole[2].y == 0)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func atomics() {
	var word int32
	var counter atomic.Int64
	atomic.StoreInt32(&word, 2)
	atomic.AddInt32(&word, 4)
	atomic.OrInt32(&word, 1)
	swapped := atomic.CompareAndSwapInt32(&word, 7, 9) && !counter.CompareAndSwap(1, 2)
	c := oneIf(swapped && atomic.LoadInt32(&word) == 9)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func channels() {
	queue := make(chan int, 3)
	queue <- 1
	c := oneIf(len(queue) == 1 && cap(queue) == 3)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func errorValues() {
	first := errors.New("first")
	c := oneIf(errors.Is(first, first) && !errors.Is(nil, first))
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func contexts() {
	ctx, cancel := context.WithCancel(context.Background())
	before := ctx.Err()
	cancel()
	c := oneIf(before == nil && ctx.Err() != nil)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func randomNumbers() {
	n := rand.Intn(3)
	c := oneIf(n >= 0 && n < 3)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

// Only here do the variables still have their first values.
func main() {
	c := oneIf(primes[2] == 5 && corners[1].y == 3 && hooks[0]() == "a")
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}

func recovery() {
	steps := 0
	func() {
		defer func() { recover(); steps++ }()
		fail()
	}()
	c := oneIf(steps == 1)
	<-c
	<-c // CHECK: :[[#@LINE]]:2: error: {{.*}} receiving
}
