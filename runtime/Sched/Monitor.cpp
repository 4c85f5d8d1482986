// The monitor is a thread without a processor. It preempts goroutines that run
// for long, takes processors from blocked threads and creates new threads.

#include "runtime/Base/Clock.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Poll/Poller.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Sched/Statistics.h"

#include <algorithm>
#include <utility>

namespace rt {

static constexpr int64_t timeSlice = 10 * millisecond;
static constexpr int64_t shortestTick = 20 * microsecond;
static constexpr int64_t longestTick = 5 * millisecond;

static Event wakeUp;
/// It does not tick, as no processor is in use.
static std::atomic<bool> isDormant;

void wakeMonitor() { wakeUp.signal(); }

void resumeMonitor() {
  if (!isDormant.load())
    return;
  recentTime = nanotime();
  if (isDormant.exchange(false))
    wakeMonitor();
}

static void limitTimeSlice(Processor &processor, int64_t now) {
  Processor::Observation &observed = processor.observed;
  if (uint32_t slice = processor.slice; slice != observed.slice) {
    observed.slice = slice;
    observed.sliceSince = now;
  } else if (now - observed.sliceSince >= timeSlice) {
    processor.overdueSlice = slice;
    processor.thread.load()->preempt();
  }
}

/// Takes the processor from a thread that has been in one system call for a
/// whole tick, if that holds anything up.
static bool tryRetake(Processor &processor, uintptr_t state, int64_t now) {
  Processor::Observation &observed = processor.observed;
  if (uint32_t syscalls = processor.syscalls; syscalls != observed.syscalls) {
    observed.syscalls = syscalls;
    observed.syscallSince = now;
    return false;
  }
  bool othersAreFree =
      activity.idleProcessors.load() || activity.spinningThreads.load();
  if (othersAreFree && !processor.hasWork() &&
      now - observed.syscallSince < timeSlice)
    return false;
  if (!processor.state.compare_exchange_strong(state, Processor::Idle))
    return false;
  noteDetachedSyscall();
  handOver(processor);
  return true;
}

/// Returns whether a system call was found blocking.
static bool inspectProcessors(int64_t now) {
  bool retookAny = false;
  for (Processor *processor : allProcessors()) {
    uintptr_t state = processor->state.load();
    if (state >= Processor::Running)
      limitTimeSlice(*processor, now);
    if (state > Processor::Running)
      retookAny |= tryRetake(*processor, state, now);
  }
  return retookAny;
}

/// Whether goroutines have to wait for a processor that is in a system call.
static bool isSyscallInTheWay() {
  return !activity.idleProcessors.load() &&
         std::ranges::any_of(allProcessors(), [](Processor *processor) {
           return processor->state.load() > Processor::Running &&
                  (processor->hasWork() || activity.globalQueueSize);
         });
}

/// Busy processors never get as far as the poller.
static void pollIfNeglected(int64_t now) {
  if (activity.pollDeadline.load())
    return;
  if (poller::hasWaiters() && now - poller::lastPollTime() >= timeSlice) {
    // Each poll reports only so many descriptors.
    constexpr int maxPolls = 64;
    for (int polls = 0; polls < maxPolls; ++polls) {
      const GoroutineList goroutines = poller::poll(0);
      if (goroutines.empty())
        break;
      pushGlobal(goroutines);
    }
    wakeProcessor();
  }
}

/// Every 61st time slice is too seldom when slices are long.
static void favourGlobalQueue() {
  static bool wasWaiting;
  const bool isWaiting = activity.globalQueueSize != 0;
  if (std::exchange(wasWaiting, isWaiting) && isWaiting)
    for (Processor *processor : allProcessors())
      processor->owesGlobalQueue = true;
}

static uint32_t sumOfSlices() {
  uint32_t sum = 0;
  for (Processor *processor : allProcessors())
    sum += processor->slice;
  return sum;
}

static void sleepWhileIdle(int64_t until) {
  isDormant.store(true);
  if (areAllProcessorsIdle()) {
    if (until == never)
      wakeUp.wait();
    else
      wakeUp.waitFor(until - nanotime());
  }
  recentTime = nanotime();
  isDormant.store(false);
}

/// However many threads are asked for meanwhile, the tick is not put off.
static void awaitTick(int64_t tick) {
  const int64_t end = nanotime() + tick;
  do
    createRequestedThreads();
  while (nanotime() < end && wakeUp.waitFor(end - nanotime()));
}

void runMonitor() {
  traceScheduler(nanotime());
  for (int64_t tick = longestTick;;) {
    const uint32_t slices = sumOfSlices();
    awaitTick(tick);
    const int64_t now = nanotime();
    recentTime = now;
    followCpuLimit(now);
    const int64_t nextDuty = std::min(heap::tend(now), traceScheduler(now));
    // Only a whole tick of idleness is worth the price of being woken.
    if (sumOfSlices() == slices && areAllProcessorsIdle()) {
      sleepWhileIdle(nextDuty);
      continue;
    }
    pollIfNeglected(now);
    favourGlobalQueue();
    bool retookAny = inspectProcessors(now);
    // Calls that block for less than a long tick would otherwise go unnoticed.
    if (!retookAny && tick > millisecond && isSyscallInTheWay()) {
      sleepThread(shortestTick);
      retookAny = inspectProcessors(nanotime());
    }
    tick = retookAny ? shortestTick : std::min(tick + tick / 4, longestTick);
  }
}

} // namespace rt
