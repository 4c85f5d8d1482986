// RUN: go-translate --import-go %s | not go-opt --go-check-concurrency 2>&1 | grep -E ': (error|note): ' \
// RUN:   | FileCheck %s --implicit-check-not=error:

package mutexes

import (
	"sync"
	"time"
)

type Cache struct {
	mu    sync.RWMutex
	items map[string]int
}

func (c *Cache) Len() int {
	// CHECK: mutexes.go:[[#@LINE+3]]:{{.*}} error: mutex Cache.mu is locked twice
	// CHECK-NEXT: mutexes.go:[[#@LINE+8]]:{{.*}} note: it is first locked here
	// CHECK-NEXT: mutexes.go:[[#@LINE+10]]:{{.*}} note: it is still held at this call
	c.mu.RLock()
	defer c.mu.RUnlock()
	return len(c.items)
}

func (c *Cache) Put(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.items[key]; !ok {
		c.items[key] = c.Len()
	}
}

func (c *Cache) Has(key string) bool {
	c.mu.RLock() // CHECK: :[[#@LINE]]:{{.*}} error: mutex Cache.mu is read-locked twice
	defer c.mu.RUnlock()
	return c.items[key] != 0
}

func (c *Cache) HasBoth(a, b string) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.Has(a) && c.Has(b)
}

func (c *Cache) Drop(keys []string) {
	for _, key := range keys {
		c.mu.Lock() // CHECK: :[[#@LINE]]:{{.*}} error: mutex Cache.mu is locked twice
		if key == "" {
			continue
		}
		delete(c.items, key)
		c.mu.Unlock()
	}
}

var users, groups sync.Mutex

func Join() {
	groups.Lock()
	defer groups.Unlock()
	users.Lock() // CHECK: :[[#@LINE]]:{{.*}} error: mutexes groups and users are locked in two orders
	defer users.Unlock()
}

func Leave() {
	users.Lock()
	defer users.Unlock()
	groups.Lock() // CHECK: :[[#@LINE]]:{{.*}} note: and then groups here
	defer groups.Unlock()
}

type account struct{ sync.Mutex }

func transfer(from, to *account) {
	from.Lock()
	defer from.Unlock()
	to.Lock() // CHECK: :[[#@LINE]]:{{.*}} error: mutexes are locked in two orders
	defer to.Unlock()
}

func Swap() {
	a, b := new(account), new(account)
	go transfer(a, b)
	transfer(b, a)
}

func Forget(fails bool) {
	var mu sync.Mutex
	done := make(chan bool)
	go func() {
		defer close(done)
		mu.Lock()
		if fails {
			return
		}
		mu.Unlock()
	}()
	<-done
	mu.Lock() // CHECK: :[[#@LINE]]:{{.*}} error: {{.*}} mutex mu, which stays locked
	mu.Unlock()
}

func (c *Cache) Find(key string) (int, bool) {
	c.mu.Lock()
	n, ok := c.items[key]
	if !ok {
		return 0, false // CHECK: :[[#@LINE]]:{{.*}} error: mutex Cache.mu stays locked at this return
	}
	c.mu.Unlock()
	return n, true
}

func SleepIsNoOrder() {
	var a, b sync.Mutex
	nest := func(outer, inner *sync.Mutex) {
		outer.Lock()
		inner.Lock() // CHECK: :[[#@LINE]]:{{.*}} error: mutexes {{a and b|b and a}} are locked in two orders
		inner.Unlock()
		outer.Unlock()
	}
	go nest(&a, &b)
	time.Sleep(time.Second)
	nest(&b, &a)
}

func Reenter() {
	var once sync.Once
	once.Do(func() {
		once.Do(func() {}) // CHECK: :[[#@LINE]]:{{.*}} error: Once once is entered again
	})
}
