// The loop that each thread runs on its system stack: find a goroutine, or
// sleep until there may be one.

#include "runtime/Base/Clock.h"
#include "runtime/Poll/Poller.h"
#include "runtime/Sched/Processor.h"

#include <algorithm>
#include <utility>

namespace rt {

/// How long a thread looks for work before it sleeps: about the price of
/// sleeping and being woken.
static constexpr int64_t spinTime = 20 * microsecond;
/// The pause between looks, which spares the victims' cache lines and lets
/// their queues fill.
static constexpr int64_t stealInterval = 2 * microsecond;
/// How long a goroutine may keep another waiting in `runNext`.
static constexpr int64_t runNextGrace = 3 * microsecond;
static constexpr int64_t shortestWatch = 50 * microsecond;

int64_t earliestTimer() {
  int64_t when = never;
  for (Processor *processor : allProcessors())
    when = std::min(when, processor->timers.earliest());
  return when;
}

bool needsPoller() {
  return !activity.pollDeadline.load() &&
         (poller::hasWaiters() || earliestTimer() != never);
}

void noteEarlierTimer(int64_t when) {
  int64_t deadline = activity.pollDeadline.load();
  if (deadline == 0)
    wakeProcessor();
  else if (when < deadline)
    poller::interrupt();
}

/// Runs the processor's timers, and those of its share of the retired ones.
static void runOwnTimers(Processor &processor) {
  std::span all = allProcessors();
  for (size_t i = processor.index; i < all.size(); i += processorCount())
    if (TimerQueue &timers = all[i]->timers; timers.earliest() != never)
      timers.run(nanotime());
}

static bool runAllTimers(int64_t now) {
  bool ranAny = false;
  for (Processor *processor : allProcessors())
    ranAny |= processor->timers.run(now);
  return ranAny;
}

static void queueAll(Processor &processor, GoroutineList goroutines) {
  while (Goroutine *goroutine = goroutines.pop())
    processor.push(*goroutine);
}

static bool pollWithoutBlocking(Processor &processor) {
  if (!poller::hasWaiters() || activity.pollDeadline.load())
    return false;
  GoroutineList goroutines = poller::poll(0);
  queueAll(processor, goroutines);
  return !goroutines.empty();
}

/// Takes the victim's `runNext`, unless the victim soon gets to it.
static bool stealRunNext(Processor &processor, Processor &victim) {
  // The exchange below acquires the goroutine.
  Goroutine *goroutine = victim.runNext.load(std::memory_order_relaxed);
  if (!goroutine)
    return false;
  const uint32_t switches = victim.switches;
  for (int64_t end = nanotime() + runNextGrace; nanotime() < end;)
    cpuRelax();
  if (victim.switches != switches ||
      !victim.runNext.compare_exchange_strong(goroutine, nullptr))
    return false;
  processor.push(*goroutine);
  return true;
}

static bool stealOnce(Thread &thread) {
  Processor &processor = *thread.processor;
  std::span all = allProcessors();
  const size_t first = thread.random.below(all.size());
  auto victim = [&](size_t i) -> Processor & {
    return *all[(first + i) % all.size()];
  };
  for (size_t i = 0; i < all.size(); ++i)
    if (processor.queue.stealFrom(victim(i).queue))
      return true;
  for (size_t i = 0; i < all.size(); ++i)
    if (stealRunNext(processor, victim(i)))
      return true;
  return false;
}

bool findOtherWork() {
  Thread &thread = *currentThread();
  Processor &processor = *thread.processor;
  auto isWanted = [&] {
    return processor.hasWork() || activity.globalQueueSize;
  };
  if (!isWanted())
    onSystemStack([&] {
      if (!runAllTimers(nanotime()) && !pollWithoutBlocking(processor) &&
          !activity.idleProcessors.load())
        stealOnce(thread);
    });
  return isWanted();
}

static void startSpinning(Thread &thread) {
  if (!std::exchange(thread.isSpinning, true))
    ++activity.spinningThreads;
}

static bool stopSpinning(Thread &thread) {
  if (!std::exchange(thread.isSpinning, false))
    return false;
  --activity.spinningThreads;
  return true;
}

/// Looks to other processors for work. Returns whether it is worth searching
/// from the start again.
static bool spin(Thread &thread) {
  uint32_t busy = processorCount() - activity.idleProcessors.load();
  if (!thread.isSpinning && 2 * activity.spinningThreads.load() >= busy)
    return false;
  startSpinning(thread);
  const int64_t start = nanotime();
  for (int64_t now = start;;) {
    if (runAllTimers(now) || stealOnce(thread) || activity.globalQueueSize ||
        activity.worldIsStopping.load())
      return true;
    // Work comes only from processors that run, and a watcher needs one look.
    busy = processorCount() - activity.idleProcessors.load();
    if (now - start >= spinTime || busy <= activity.spinningThreads.load() ||
        thread.fruitlessWakes > 1 || coreCount() == 1)
      return false;
    for (int64_t end = now + stealInterval; now < end; now = nanotime())
      cpuRelax();
  }
}

/// Goroutines that hand control to each other through `runNext` would wake a
/// thread each time, for nothing. A thread that was woken in vain therefore
/// becomes the watcher: it takes naps, and looks for itself after each.
static bool tryBecomeWatcher(Thread &thread) {
  uint32_t switches = 0;
  for (Processor *processor : allProcessors())
    switches += processor->switches;
  return std::exchange(thread.switchesSeen, switches) != switches &&
         thread.fruitlessWakes > 0 && !activity.hasWatcher.exchange(true);
}

static bool hasStealableWork() {
  const bool isWatched = activity.hasWatcher.load();
  return std::ranges::any_of(allProcessors(), [&](Processor *processor) {
    return isWatched ? !processor->queue.empty() : processor->hasWork();
  });
}

static void tryResumeSpinning(Thread &thread) {
  if (thread.processor || tryAttachIdleProcessor(thread))
    startSpinning(thread);
}

/// Waits for descriptors and timers on behalf of all, if nobody else does.
static bool tryWaitInPoller(Thread &thread) {
  int64_t none = 0;
  if (!needsPoller() ||
      !activity.pollDeadline.compare_exchange_strong(none, never))
    return false;
  // A timer that is added after this scan sees the deadline, and interrupts.
  const int64_t deadline = earliestTimer();
  activity.pollDeadline.store(deadline);
  GoroutineList goroutines = poller::poll(
      deadline == never ? -1 : std::max<int64_t>(deadline - nanotime(), 0));
  activity.pollDeadline.store(0);

  // It spins so that, if it finds work, another thread takes over the poller.
  tryResumeSpinning(thread);
  if (thread.processor) {
    queueAll(*thread.processor, goroutines);
  } else {
    pushGlobal(goroutines);
    wakeProcessor();
  }
  return true;
}

/// For a thread that has just given up its processor. It may get one back.
static void rest(Thread &thread) {
  const bool watches = !needsPoller() && tryBecomeWatcher(thread);
  // Work that was added while this thread was spinning woke nobody.
  stopSpinning(thread);
  if (!activity.spinningThreads.load() &&
      (activity.globalQueueSize || hasStealableWork()))
    tryResumeSpinning(thread);

  if (watches) {
    if (!thread.processor)
      sleepIdle(thread, shortestWatch << std::min(thread.fruitlessWakes, 2U));
    activity.hasWatcher.store(false);
    tryResumeSpinning(thread);
  } else if (!thread.processor) {
    tryWaitInPoller(thread);
  }
}

static Goroutine *takeOwnWork(Processor &processor) {
  if (processor.owesGlobalQueue) {
    processor.owesGlobalQueue = false;
    takeGlobal(processor);
  } else if (processor.isGlobalQueuesTurn()) {
    if (Goroutine *goroutine = takeOneGlobal()) {
      processor.slice += 1;
      return goroutine;
    }
  }
  if (Goroutine *goroutine = processor.takeRunNext())
    return goroutine;
  return processor.takeQueued();
}

static Goroutine &findRunnable(Thread &thread) {
  for (;;) {
    if (!thread.processor)
      sleepIdle(thread, -1);
    Processor &processor = *thread.processor;
    waitForWorld(processor);
    if (processor.isRetired) {
      stopSpinning(thread);
      handOver(detachProcessor(thread));
      continue;
    }
    runOwnTimers(processor);
    if (Goroutine *goroutine = takeOwnWork(processor))
      return *goroutine;
    if (takeGlobal(processor) || pollWithoutBlocking(processor) ||
        spin(thread) || !tryReleaseProcessor(thread))
      continue;
    rest(thread);
    ++thread.fruitlessWakes;
  }
}

Goroutine &awaitLockedGoroutine(Thread &thread) {
  if (thread.processor)
    handOver(detachProcessor(thread));
  thread.wakeUp.wait();
  acceptGrant(thread);
  waitForWorld(*thread.processor);
  return *thread.lockedGoroutine;
}

static Goroutine &chooseGoroutine(Thread &thread) {
  if (thread.lockedGoroutine)
    return awaitLockedGoroutine(thread);
  for (;;) {
    Goroutine *goroutine = std::exchange(thread.chosen, nullptr);
    if (!goroutine)
      goroutine = &findRunnable(thread);
    thread.fruitlessWakes = 0;
    // The last thread to stop looking has a successor look for the rest.
    if (stopSpinning(thread) || !thread.processor->queue.empty() ||
        activity.globalQueueSize)
      wakeProcessor();
    Thread *owner = goroutine->lockedThread;
    if (!owner)
      return *goroutine;
    owner->grant = {&detachProcessor(thread), /*spins=*/false};
    owner->wakeUp.signal();
  }
}

void schedule(Thread &thread) {
  while (!thread.mustExit)
    execute(thread, chooseGoroutine(thread));
  handOver(detachProcessor(thread));
}

} // namespace rt
