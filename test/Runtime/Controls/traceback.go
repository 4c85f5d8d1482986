// RUN: gomlir build -o %t %s
// DEFINE: %{run} = sh -c 'ulimit -c 0; "$@"; echo "exit status $?"' - env
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=goroutine --implicit-check-not=runtime.main

// RUN: %{run} GOTRACEBACK=none %t %{check} --check-prefixes=CHECK,EXIT
// RUN: %{run} GOTRACEBACK=0 %t %{check} --check-prefixes=CHECK,EXIT
// RUN: %{run} %t %{check} --check-prefixes=CHECK,OWN,EXIT
// RUN: %{run} GOTRACEBACK=single %t %{check} --check-prefixes=CHECK,OWN,EXIT
// RUN: %{run} GOTRACEBACK=all %t %{check} --check-prefixes=CHECK,OWN,ALL,EXIT
// RUN: %{run} GOTRACEBACK=1 %t %{check} --check-prefixes=CHECK,OWN,ALL,EXIT
// RUN: %{run} GOTRACEBACK=system %t 2>&1 | FileCheck %s --check-prefixes=CHECK,OWN,SYSTEM,ALL,EXIT
// RUN: %{run} GOTRACEBACK=2 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,OWN,SYSTEM,ALL,EXIT
// RUN: %{run} GOTRACEBACK=crash %t 2>&1 | FileCheck %s --check-prefixes=CHECK,OWN,SYSTEM,ALL,ABORT

// SetTraceback shows more than the environment asks for, but never less.
// RUN: %{run} %t all %{check} --check-prefixes=CHECK,OWN,ALL,EXIT
// RUN: %{run} GOTRACEBACK=all %t none %{check} --check-prefixes=CHECK,OWN,ALL,EXIT

// CHECK:  panic: failed
// OWN:    goroutine 1 [running]:
// OWN:    main.main(
// SYSTEM: runtime.main(
// ALL:    goroutine {{[0-9]+}} [select (no cases)]:
// ALL:    created by main.main in goroutine 1
// EXIT:   exit status 2
// ABORT:  exit status 134
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"
)

func main() {
	for _, level := range os.Args[1:] {
		debug.SetTraceback(level)
	}
	go func() { select {} }()
	for buffer := make([]byte, 1<<16); !strings.Contains(string(buffer[:runtime.Stack(buffer, true)]), "no cases"); {
		runtime.Gosched()
	}
	panic("failed")
}
