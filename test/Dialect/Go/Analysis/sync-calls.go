// RUN: go-translate --import-go %s | go-opt --go-print-sync-calls -o /dev/null 2>&1 | FileCheck %s

package main

import (
	"context"
	"sync"
)

type table struct{ sync.RWMutex }

type impostor struct{}

func (impostor) Lock() {}

func locks(t *table, l sync.Locker) {
	t.RLock()         // CHECK: go.call at sync-calls.go:[[#@LINE]]:{{.*}}: RLock/1
	defer t.RUnlock() // CHECK-NEXT: go.defer {{.*}}: RUnlock/1
	impostor{}.Lock()
	l.Lock()         // CHECK-NEXT: go.iface.call {{.*}}: Lock/1
	defer l.Unlock() // CHECK-NEXT: go.defer {{.*}}: Unlock/1
}

func waits(group *sync.WaitGroup, once *sync.Once, cond *sync.Cond) {
	group.Add(2)    // CHECK: WaitGroupAdd/2
	go group.Done() // CHECK-NEXT: go.go {{.*}}: WaitGroupDone/1
	once.Do(main)   // CHECK-NEXT: OnceDo/2
	cond.Wait()     // CHECK-NEXT: CondWait/1
}

func main() {
	ctx := context.TODO()                      // CHECK-NEXT: ContextBackground/0
	ctx, cancel := context.WithTimeout(ctx, 1) // CHECK-NEXT: ContextWithDeadline/2
	defer cancel()                             // CHECK-NEXT: go.defer {{.*}}: ContextCancel/1
	<-ctx.Done()                               // CHECK-NEXT: ContextDone/1
}
