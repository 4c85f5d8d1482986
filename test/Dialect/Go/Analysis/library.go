// RUN: go-translate --import-go %s | go-opt --go-print-points-to --go-print-channels -o /dev/null 2>&1 | FileCheck %s

// Other packages can call a library's functions, and keep what those return.
package library

// CHECK-LABEL: {{^}}library.Same{{$}}
// CHECK-NEXT: parameter 0 -> go.alloc at {{.*}}, unknown{{$}}
func Same(p *int) *int { return p }

func use() { Same(new(int)) }

// CHECK: go.chan.make at library.go:[[#@LINE+2]]:{{.*}} (unknown uses)
// CHECK-NEXT: close: go.chan.close at library.go:[[#@LINE+3]]
func Open() chan int { return make(chan int) }

func Close(c chan int) { close(c) }

func closeOther(c chan string) { close(c) }

// CHECK-NOT: close:
