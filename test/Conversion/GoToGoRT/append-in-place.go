// `*p = append(*p, x)` stores the array and the capacity only if they change.
// RUN: gomlir build -emit=gort %s | FileCheck %s
// RUN: check-run %s

package main

type stack struct {
	name  string
	items []int32
}

// CHECK-LABEL: @main.push(
// CHECK:         gort.grow_slice
// CHECK-COUNT-2: gossa.store
// CHECK-NEXT:    cf.br
// CHECK:         gossa.store {{.*}} : i32
// CHECK:         gossa.store {{.*}} : i64
// CHECK-NOT:     .store
// CHECK:         go.return
//
//go:noinline
func push(s *stack, x int32) { s.items = append(s.items, x) }

//go:noinline
func pushAfterChange(s *stack, alias *[]int32) {
	old := s.items
	*alias = nil
	s.items = append(old, 7)
}

func main() {
	var s stack
	for i := range int32(5) {
		push(&s, i)
	}
	pushAfterChange(&s, &s.items)
	if len(s.items) != 6 || cap(s.items) < 6 || s.items[4] != 4 || s.items[5] != 7 {
		panic("wrong")
	}
}
