// Halts the goroutines of a dying program, so that their stacks hold still.
// Unlike stopping the world, this works from any state, and may give up.

#include "runtime/Base/Clock.h"
#include "runtime/Sched/Processor.h"

namespace rt {

/// Asks the threads that run Go code to halt. Returns whether there were any.
static bool preemptUnfrozen() {
  bool foundAny = false;
  for (Processor *processor : allProcessors()) {
    const uintptr_t state = processor->state.load();
    Thread *thread = processor->thread.load();
    if (state < Processor::Running || thread == currentThread() ||
        thread->isFrozen.load())
      continue;
    // The dying thread may itself have been interrupted with this lock.
    if (thread->stateLock.tryLock()) {
      if (thread->state)
        requestPreemption(*thread->state);
      thread->stateLock.unlock();
    }
    foundAny |= state == Processor::Running;
  }
  return foundAny;
}

void freezeWorld() {
  activity.isFrozen.store(true);
  const int64_t end = nanotime() + 100 * millisecond;
  for (Backoff backoff; preemptUnfrozen() && nanotime() < end;)
    backoff.pause();
}

void freezeThread() {
  onSystemStack([] {
    if (Goroutine *self = currentGoroutine())
      self->isOnStack.store(false);
    currentThread()->isFrozen.store(true);
    for (;;)
      sleepThread(second);
  });
}

} // namespace rt
