// RUN: check-run --print %s | FileCheck %s

package main

import "reflect"

type T struct{ N int }

func (t T) Get() int { return t.N }

func (t *T) Set(n int) { t.N = n }

// StructOf reads the names of T's methods through the descriptor of *T.
func main() {
	made := reflect.StructOf([]reflect.StructField{{Name: "T", Anonymous: true, Type: reflect.TypeFor[*T]()}})
	_, ok := made.MethodByName("Get")
	// CHECK: true
	println(ok)
}
