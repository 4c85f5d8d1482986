// Once a program can look methods up, -flto keeps the exported ones.

// RUN: check-run -flto %s

package main

import (
	"reflect"
	"runtime"
)

type greeter struct{ name string }

type Greeting struct{ Text string }

func (g greeter) Greet(word string) Greeting { return Greeting{word + " " + g.name} }

var kept []*string

func main() {
	// The collector must still know of the variable.
	name := string([]byte("world"))
	kept = append(kept, &name)
	runtime.GC()

	value := reflect.ValueOf(greeter{*kept[0]})
	word := reflect.ValueOf("hello")
	println(value.MethodByName("Greet").Call([]reflect.Value{word})[0].Field(0).String())
	method := value.Type().Method(0)
	println(method.Type.String(), method.Func.Call([]reflect.Value{value, word})[0].Field(0).String())
	println(reflect.SliceOf(reflect.TypeFor[*string]()) == reflect.TypeOf(kept))
}
