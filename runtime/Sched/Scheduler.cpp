#include "runtime/Sched/Scheduler.h"

#include "runtime/Base/Environment.h"
#include "runtime/Heap/Roots.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/Processor.h"

#include <algorithm>

namespace rt {

static void markTimers(heap::Marker &marker) {
  for (Processor *processor : allProcessors())
    processor->timers.mark(marker);
  Bubble::markAllTimers(marker);
}

static uint32_t initialProcessorCount() {
  int64_t count = parseInt(getEnv("GOMAXPROCS")).value_or(0);
  if (count <= 0)
    count = defaultProcessorCount();
  return std::min<int64_t>(count, maxProcessors);
}

void runScheduler(const FuncValue &main) {
  bindThreadState();
  static heap::RootSource timerRoots = {markTimers};
  heap::addRootSource(timerRoots);
  coreCount();
  resizeProcessors(initialProcessorCount());

  Thread &thread = adoptFirstThread();
  tryAttachIdleProcessor(thread);
  Goroutine &first = createGoroutine(*thread.processor, main, {});
  thread.isInitializing = true;
  thread.lockedGoroutine = &first;
  first.lockedThread = &thread;
  execute(thread, first);
  schedule(thread);

  // The first thread stands for the process, so it never exits.
  for (;;)
    thread.wakeUp.wait();
}

} // namespace rt
