// RUN: gomlir build -o %t %s
// RUN: %t 2>&1 | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: env GODEBUG=inittrace=1 %t 2>&1 | FileCheck %s --check-prefix=INIT
// RUN: env GODEBUG=schedtrace=10,scheddetail=1 GOMAXPROCS=3 %t 2>&1 | FileCheck %s --check-prefix=SCHED
// RUN: env GODEBUG=tracebackancestors=2,profstackdepth=2 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,SET
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"strings"
	"time"
)

// INIT: init main @{{[0-9.]+}} ms, {{[0-9.]+}} ms clock, 1048576 bytes, 1 allocs
var table []byte

func init() { table = make([]byte, 1<<20) }

func panicNil() (recovered any) {
	defer func() { recovered = recover() }()
	panic(nil)
}

func spawn(generations int, done chan bool) {
	if generations > 0 {
		go spawn(generations-1, done)
		return
	}
	debug.PrintStack()
	close(done)
}

func main() {
	// SCHED: SCHED {{[0-9]+}}ms: gomaxprocs=3 idleprocs={{[0-9]}} threads={{[0-9]+}} {{.*}} runqueue={{[0-9]+}} [ {{. . .}} ]
	// SCHED: P2: status=
	// SCHED: G1: status=
	if strings.Contains(os.Getenv("GODEBUG"), "schedtrace") {
		time.Sleep(time.Second)
		return
	}

	// CHECK:       goroutine {{[0-9]+}} [running]:
	// CHECK:       created by main.spawn in goroutine [[PARENT:[0-9]+]]
	// SET:         [originating from goroutine [[PARENT]]]:
	// SET-NEXT:    main.spawn(...)
	// SET:         [originating from goroutine
	// CHECK-NOT:   originating
	done := make(chan bool)
	go spawn(4, done)
	<-done

	// DEFAULT: deeper than two: true
	// SET:     deeper than two: false
	records := make([]runtime.StackRecord, 10)
	runtime.GoroutineProfile(records)
	println("deeper than two:", len(records[0].Stack()) > 2)

	// These two follow the environment as it changes.
	// CHECK:      false true 1
	// CHECK-NEXT: goroutine 1 [running labels:{"a": "b\n", "c": "\"\x01"}]:
	before := panicNil() == nil
	os.Setenv("GODEBUG", "panicnil=1,tracebacklabels=1")
	after := panicNil() == nil
	sample := []metrics.Sample{{Name: "/godebug/non-default-behavior/panicnil:events"}}
	metrics.Read(sample)
	println(before, after, sample[0].Value.Uint64())
	pprof.Do(context.Background(), pprof.Labels("a", "b\n", "c", "\"\x01"), func(context.Context) { debug.PrintStack() })
}
