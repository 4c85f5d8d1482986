// Not vetted: it is built within goja's module.

// Prints the value of a script.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/dop251/goja"
)

func main() {
	text, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	value, err := goja.New().RunString(string(text))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(value)
}
