#include "runtime/Sched/Bubble.h"

#include "runtime/Heap/Heap.h"
#include "runtime/Sched/Processor.h"

#include <algorithm>
#include <new>
#include <utility>

namespace rt {

static SpinLock runningLock;
static Bubble *runningBubbles;
static std::atomic<uint32_t> lastId;

uint64_t bubbleId(const Bubble &bubble) { return bubble.id; }

void Bubble::markAllTimers(heap::Marker &marker) {
  LockGuard guard(runningLock);
  for (Bubble *bubble = runningBubbles; bubble; bubble = bubble->nextRunning)
    bubble->timers.mark(marker);
}

void Bubble::add() {
  LockGuard guard(lock);
  ++goroutines;
  ++holds;
}

void Bubble::remove(const Goroutine &goroutine) {
  lock.lock();
  --goroutines;
  if (main == &goroutine)
    main = nullptr;
  lock.unlock();
  release();
}

void Bubble::hold() {
  LockGuard guard(lock);
  ++holds;
}

void Bubble::release() {
  Goroutine *woken = nullptr;
  lock.lock();
  if (--holds == 0) {
    bool waiterGoesFirst = sleepingWaiter && timers.earliest() > now();
    woken =
        std::exchange(waiterGoesFirst ? sleepingWaiter : sleepingRoot, nullptr);
  }
  lock.unlock();
  if (woken)
    ready(*woken);
}

bool Bubble::waitForOthers() {
  lock.lock();
  if (std::exchange(hasWaiter, true)) {
    lock.unlock();
    return false;
  }
  Goroutine &self = beginWait(WaitReason::BubbleWait);
  sleepingWaiter = &self;
  lock.unlock();
  park(self);
  LockGuard guard(lock);
  hasWaiter = false;
  return true;
}

/// Inlined, its frame would lie on the stack while `run` allocates.
[[gnu::noinline]] void Bubble::driveClock() {
  for (;;) {
    Goroutine &self = beginWait(WaitReason::BubbleRun);
    lock.lock();
    sleepingRoot = &self;
    lock.unlock();
    park(self);

    const int64_t next = timers.earliest();
    if (next == never || !main)
      return;
    clock = std::max(now(), next);
    // Tests must not come to rely on the order of simultaneous timers.
    onSystemStack([&] { timers.runEarliestShuffled(now()); });
  }
}

Bubble::Outcome Bubble::run(const FuncValue &main, const void *creator,
                            uint32_t *id) {
  auto *bubble = new (heap::allocate(sizeof(Bubble), nullptr)) Bubble(++lastId);
  if (id)
    *id = bubble->id;
  Goroutine &root = *currentGoroutine();
  root.roots.bubble = bubble;
  runningLock.lock();
  bubble->nextRunning = std::exchange(runningBubbles, bubble);
  runningLock.unlock();

  Processor &processor = currentProcessor();
  Goroutine &first = createGoroutine(processor, main, Origin::at(creator));
  bubble->main = &first;
  processor.push(first);
  bubble->driveClock();

  runningLock.lock();
  Bubble **link = &runningBubbles;
  while (*link != bubble)
    link = &(*link)->nextRunning;
  *link = bubble->nextRunning;
  runningLock.unlock();
  bubble->timers.clear();
  root.roots.bubble = nullptr;

  LockGuard guard(bubble->lock);
  if (bubble->goroutines == 0)
    return Outcome::Finished;
  return bubble->main ? Outcome::Deadlocked : Outcome::LeftBlocked;
}

} // namespace rt
