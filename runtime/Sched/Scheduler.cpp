#include "runtime/Sched/Scheduler.h"

#include "runtime/Base/Environment.h"
#include "runtime/Heap/Roots.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Trace/Ancestry.h"

namespace rt {

constinit uint64_t stressSeed;

static void markTimers(heap::Marker &marker) {
  for (Processor *processor : allProcessors())
    processor->timers.mark(marker);
  Bubble::markAllTimers(marker);
}

void runScheduler(const FuncValue &main) {
  bindThreadState();
  static heap::RootSource timerRoots = {markTimers, /*isConcurrent=*/true};
  heap::addRootSource(timerRoots);
  recentTime = processStartTime = nanotime();
  stressSeed = debugSetting("schedstress");
  ancestorLimit = debugSetting("tracebackancestors");
  coreCount();
  resizeProcessors(initialProcessorCount());

  Thread &thread = adoptFirstThread(__builtin_frame_address(0));
  tryAttachIdleProcessor(thread);
  Goroutine &first = createGoroutine(*thread.processor, main, {});
  createProcessorUpdater();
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
