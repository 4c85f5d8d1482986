// RUN: gomlir build -o %t %s
// RUN: env GODEBUG=clobberfree=1 %t

// Types that reflect makes have pointer masks and itabs, and unexported methods
// belong to their packages.
package main

import (
	"reflect"
	"runtime"
)

type Cell struct{ P *int }

func (c Cell) Get() int { return *c.P }
func (Cell) hidden()    {}

type hider interface{ hidden() }

func main() {
	record := reflect.StructOf([]reflect.StructField{{Name: "Cell", Type: reflect.TypeFor[Cell](), Anonymous: true}})
	array := reflect.New(reflect.ArrayOf(777, record)).Elem()
	for i := range array.Len() {
		array.Index(i).Field(0).Set(reflect.ValueOf(Cell{&i}))
	}
	runtime.GC()
	for i := range array.Len() {
		if array.Index(i).Interface().(interface{ Get() int }).Get() != i {
			panic(i)
		}
	}

	cell := array.Index(0).Field(0)
	cell.Interface().(hider).hidden()
	cell.Interface().(interface{ hidden() }).hidden()
	if !cell.Type().Implements(reflect.TypeFor[hider]()) || reflect.TypeFor[hider]().Method(0).PkgPath != "main" {
		panic("hidden")
	}
}
