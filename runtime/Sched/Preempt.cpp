// What a goroutine does when it is asked to give way, and the pins that put
// that off.

#include "runtime/Base/Print.h"
#include "runtime/Sched/Processor.h"

#include <algorithm>

namespace rt {

/// Moves any of the processor's next few goroutines to the front of its queue.
/// Returns false if the lot fell on the caller.
[[gnu::noinline]] static bool drawSuccessor(Thread &thread) {
  constexpr uint32_t maxCandidates = 16;
  Processor &processor = *thread.processor;
  if (Goroutine *next = processor.takeRunNext())
    processor.push(*next);
  const uint32_t candidates = std::min(processor.queue.size(), maxCandidates);
  const uint32_t choice = thread.random.below(candidates + 1);
  if (choice == candidates)
    return false;
  for (uint32_t i = 0; i < choice; ++i)
    if (Goroutine *passed = processor.queue.pop())
      processor.push(*passed);
  return true;
}

static void preempt(Thread &thread) {
  honourWorldStop(thread);
  Processor &processor = *thread.processor;
  if (processor.slice == processor.overdueSlice || processor.isRetired) {
    // Its waker's time slice is used up.
    if (Goroutine *next = processor.takeRunNext())
      processor.push(*next);
    processor.slice += 1;
    yield();
  } else if (stressSeed && drawSuccessor(thread)) {
    yieldLocally(thread);
  }
}

void gort_preempted() {
  Thread &thread = *currentThread();
  // Only the goroutine itself ends the state of running.
  if (currentGoroutine()->status.load(std::memory_order_relaxed) ==
          Status::Running &&
      !isPrinting()) {
    honourFreeze();
    if (thread.pins) {
      thread.owesPreemption = true;
      return;
    }
    preempt(thread);
  }
  if (stressSeed)
    requestPreemption(threadState());
}

uint32_t pin() {
  Thread *thread = currentThread();
  // Callers index arrays of GOMAXPROCS elements.
  while (thread->processor->isRetired && !thread->pins) [[unlikely]] {
    yield();
    thread = currentThread();
  }
  ++thread->pins;
  return thread->processor->index;
}

bool isPinned() { return currentThread()->pins != 0 || isPrinting(); }

void unpin() {
  Thread &thread = *currentThread();
  if (--thread.pins == 0 && thread.owesPreemption) [[unlikely]] {
    thread.owesPreemption = false;
    requestPreemption(threadState());
  }
}

// The names under which Go code knows these two.
int64_t procPin() GO_SYMBOL("runtime.procPin");
int64_t procPin() { return pin(); }
void procUnpin() GO_SYMBOL("runtime.procUnpin");
void procUnpin() { unpin(); }
[[gnu::alias("runtime.procPin")]] int64_t syncPin()
    GO_SYMBOL("sync.runtime_procPin");
[[gnu::alias("runtime.procUnpin")]] void syncUnpin()
    GO_SYMBOL("sync.runtime_procUnpin");
[[gnu::alias("runtime.procPin")]] int64_t atomicPin()
    GO_SYMBOL("sync/atomic.runtime_procPin");
[[gnu::alias("runtime.procUnpin")]] void atomicUnpin()
    GO_SYMBOL("sync/atomic.runtime_procUnpin");

} // namespace rt
