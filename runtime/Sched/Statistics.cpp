#include "runtime/Sched/Statistics.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Environment.h"
#include "runtime/Base/Print.h"
#include "runtime/Sched/Processor.h"

#include <algorithm>

namespace rt {

constinit Relaxed<bool> measuresWaits;

void noteMutexWait(int64_t nanoseconds) {
  currentProcessor().mutexWaitTime += nanoseconds;
}

static void printDetail() {
  for (const Processor *processor : allProcessors()) {
    if (processor->isRetired)
      continue;
    const uintptr_t state = processor->state.load();
    print("  P", processor->index, ": status=",
          state == Processor::Idle      ? "idle"
          : state == Processor::Stopped ? "stopped"
          : state == Processor::Running ? "running"
                                        : "syscall",
          " schedtick=", processor->slice.get(),
          " syscalltick=", processor->syscalls.get(),
          " runqsize=", processor->countWork(), "\n");
  }
  forEachGoroutine([](const Goroutine &goroutine) {
    print("  G", goroutine.id, ": status=", goroutine.describeState(), "\n");
  });
}

static void printSummary(int64_t uptime) {
  print("SCHED ", uptime / millisecond, "ms: gomaxprocs=", processorCount(),
        " idleprocs=", activity.idleProcessors.load(),
        " threads=", threadCount(),
        " spinningthreads=", activity.spinningThreads.load(),
        " idlethreads=", takeIdleCensus().idleThreads,
        " runqueue=", activity.globalQueueSize.load(), " [ ");
  const std::span processors = allProcessors().first(
      std::min<size_t>(processorCount(), allProcessors().size()));
  for (const Processor *processor : processors)
    print(processor->countWork(), " ");
  print("] schedticks=[ ");
  for (const Processor *processor : processors)
    print(processor->slice.get(), " ");
  print("]\n");
}

int64_t traceScheduler(int64_t now) {
  static int64_t next;
  if (now < next)
    return next;
  const int64_t period =
      std::min<int64_t>(debugSetting("schedtrace"), INT32_MAX) * millisecond;
  if (period <= 0)
    return next = never;
  lockPrinting();
  printSummary(now - processStartTime);
  if (debugSetting("scheddetail") > 0)
    printDetail();
  unlockPrinting();
  return next = now + period;
}

/// Mirrors `schedulerStatistics` in metrics.go.
struct SchedulerStatistics {
  int64_t totalTime;
  int64_t idleTime;
  int64_t mutexWaitTime;
  uint64_t created;
  uint64_t running;
  uint64_t runnable;
  uint64_t inSyscall;
  DurationHistogram latencies;
};

extern "C" {

void gort_measure_waits() { measuresWaits = true; }

/// Adds to zeroed statistics. Nothing is stopped, so the counts of goroutines
/// are not all of one instant.
void gort_read_scheduler_statistics(SchedulerStatistics *result) {
  const IdleCensus census = takeIdleCensus();
  result->totalTime = census.totalTime;
  result->idleTime = census.idleTime;
  result->inSyscall = std::max<int64_t>(census.detachedSyscalls, 0);
  result->runnable = activity.globalQueueSize.load();
  for (const Processor *processor : allProcessors()) {
    const uintptr_t state = processor->state.load();
    result->running += state == Processor::Running;
    result->inSyscall += state > Processor::Running;
    result->runnable += processor->countWork();
    result->created += processor->createdGoroutines;
    result->mutexWaitTime += processor->mutexWaitTime;
    result->latencies.add(processor->latencies);
  }
  // A spinning thread has a processor but no goroutine. The caller has both.
  result->running -=
      std::min<uint64_t>(activity.spinningThreads.load(), result->running - 1);
}

} // extern "C"

} // namespace rt
