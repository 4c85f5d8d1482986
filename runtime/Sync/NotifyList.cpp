// The list behind sync.Cond. A goroutine draws a ticket before it unlocks, and
// tickets are notified in order, so a signal that overtakes the wait is kept.

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Sched/Scheduler.h"

#include <atomic>
#include <utility>

namespace rt {
namespace {

/// Lives on the stack of the goroutine that waits.
struct Waiter {
  Goroutine *goroutine;
  uint32_t ticket;
  Waiter *next = nullptr;
};

/// Package sync reserves the memory.
struct NotifyList {
  std::atomic<uint32_t> nextToDraw;
  /// Written under the lock.
  std::atomic<uint32_t> nextToNotify;
  SpinLock lock;
  Waiter *first;
  Waiter *last;

  bool hasTicketsOut() const {
    return nextToDraw.load() != nextToNotify.load();
  }
};

} // namespace

static void wake(Goroutine &goroutine) {
  check(!goroutine.roots.bubble ||
            goroutine.roots.bubble == currentGoroutine()->roots.bubble,
        "semaphore wake of synctest goroutine from outside bubble");
  ready(goroutine);
}

extern "C" {

void notifyListCheck(size_t size) GO_SYMBOL("sync.runtime_notifyListCheck");
void notifyListCheck(size_t size) {
  check(size == sizeof(NotifyList), "bad notifyList size");
}

uint32_t notifyListAdd(NotifyList *list)
    GO_SYMBOL("sync.runtime_notifyListAdd");
uint32_t notifyListAdd(NotifyList *list) { return list->nextToDraw++; }

void gort_notify_wait(NotifyList *list, uint32_t ticket) {
  list->lock.lock();
  // Tickets wrap around.
  if (static_cast<int32_t>(ticket - list->nextToNotify.load()) < 0)
    return list->lock.unlock();
  Goroutine &self = beginWait(WaitReason::CondWait);
  Waiter waiter = {&self, ticket};
  (list->first ? list->last->next : list->first) = &waiter;
  list->last = &waiter;
  list->lock.unlock();
  PlainWait wait(self, list);
  park(self);
}

void notifyListNotifyAll(NotifyList *list)
    GO_SYMBOL("sync.runtime_notifyListNotifyAll");
void notifyListNotifyAll(NotifyList *list) {
  if (!list->hasTicketsOut())
    return;
  list->lock.lock();
  Waiter *waiter = std::exchange(list->first, nullptr);
  list->last = nullptr;
  list->nextToNotify.store(list->nextToDraw.load());
  list->lock.unlock();
  while (waiter)
    wake(*std::exchange(waiter, waiter->next)->goroutine);
}

void notifyListNotifyOne(NotifyList *list)
    GO_SYMBOL("sync.runtime_notifyListNotifyOne");
void notifyListNotifyOne(NotifyList *list) {
  if (!list->hasTicketsOut())
    return;
  list->lock.lock();
  Waiter *waiter = nullptr;
  if (list->hasTicketsOut()) {
    const uint32_t ticket = list->nextToNotify++;
    // Waiters arrive nearly in order. One that has not will see the counter.
    Waiter *previous = nullptr;
    for (waiter = list->first; waiter && waiter->ticket != ticket;)
      previous = std::exchange(waiter, waiter->next);
    if (waiter) {
      (previous ? previous->next : list->first) = waiter->next;
      if (list->last == waiter)
        list->last = previous;
    }
  }
  list->lock.unlock();
  if (waiter)
    wake(*waiter->goroutine);
}

} // extern "C"

} // namespace rt
