// RUN: check-run %s

// As with gc, variables of size zero are where `new` puts them.
package main

var (
	empty  struct{}
	static = &empty
	made   = new(struct{})
)

func main() { println(&empty == made, static == made) }
