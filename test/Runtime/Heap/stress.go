// RUN: gomlir build -o %t %s
// RUN: env GODEBUG=gcstress=7 GOMAXPROCS=4 %t
// RUN: env GOGC=1 GODEBUG=clobberfree=1 GOMAXPROCS=4 %t

// Objects survive constant collection from every kind of root.
package main

type node struct {
	name     string
	children []*node
	extra    any
	index    map[int]*node
}

func build(depth int) *node {
	n := &node{name: "n" + string(rune('a'+depth)), extra: [3]int{depth}}
	if depth > 0 {
		n.index = map[int]*node{}
		for i := range 3 {
			n.children = append(n.children, build(depth-1))
			n.index[i] = n.children[i]
		}
	}
	return n
}

func (n *node) verify(depth int) {
	if n.name != "n"+string(rune('a'+depth)) || n.extra != [3]int{depth} {
		panic("an object was freed")
	}
	for i, child := range n.children {
		if n.index[i] != child {
			panic("a map was freed")
		}
		child.verify(depth - 1)
	}
}

var global struct {
	_    [100]int
	tree *node
}

func main() {
	global.tree = build(3)
	large := make([]*node, 10000)
	large[len(large)-1] = build(2)
	results := make(chan func(), 2)
	for range 8 {
		go func() {
			tree := build(4)
			results <- func() { tree.verify(4) }
		}()
	}
	for range 8 {
		(<-results)()
	}
	global.tree.verify(3)
	large[len(large)-1].verify(2)
}
