// RUN: check-run %s

// Functions that reflect makes are wrappers, so what they call can recover.
package main

import "reflect"

type handler struct{}

func (handler) Handle() { println("method:", recover() != nil) }

func try(deferred any) {
	defer deferred.(func())()
	panic("lost")
}

func main() {
	try(reflect.ValueOf(handler{}).Method(0).Interface())
	try(reflect.MakeFunc(reflect.TypeFor[func()](), func([]reflect.Value) []reflect.Value {
		println("made:", recover() != nil)
		return nil
	}).Interface())
}
