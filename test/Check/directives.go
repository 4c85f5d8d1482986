// RUN: check-errors %s
// Directives are checked once the package is well typed.

package p

import _ "embed"

//go:embed a.txt // ERROR "cannot apply to multiple variables"
var a, b string

//go:embed a.txt // ERROR "with an initializer"
var c string = ""

//go:embed a.txt
var d int // ERROR "a variable of type int"

//go:noescape
func hasBody() {} // ERROR "can only use //go:noescape with external"

//go:systemstack // ERROR "only allowed in runtime"
func special() {}
