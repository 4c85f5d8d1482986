// The life of a goroutine. One that blocks or ends goes straight to the next in
// its processor's queue; everything harder is left to `schedule`.

#include "runtime/Base/Clock.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Heap/Barrier.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/Coroutine.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Sched/Statistics.h"
#include "runtime/Trace/Ancestry.h"

#include <utility>

namespace rt {

static void setStatus(Goroutine &goroutine, Status status) {
  // Tracebacks read it with the world stopped, which orders it.
  goroutine.status.store(status, std::memory_order_relaxed);
}

[[gnu::always_inline]] static inline void markRunnable(Goroutine &goroutine) {
  constexpr unsigned samplingPeriod = 8;
  if (measuresWaits && goroutine.wakeUps++ % samplingPeriod == 0) [[unlikely]] {
    goroutine.isTimed = true;
    goroutine.since = nanotime();
  }
  setStatus(goroutine, Status::Runnable);
}

[[gnu::noinline]] static void recordLatency(Processor &processor,
                                            Goroutine &goroutine) {
  goroutine.isTimed = false;
  processor.latencies.record(nanotime() - goroutine.since);
}

/// Recycles the record of a goroutine that has ended and left its stack.
static void bury(Processor &processor, Goroutine &goroutine) {
  goroutine.frame = nullptr;
  goroutine.panic = nullptr;
  goroutine.panicOnFault = false;
  goroutine.isOnStack.store(false, std::memory_order_relaxed);
  processor.goroutines.give(goroutine);
}

/// The first thing on the far side of every switch.
[[gnu::always_inline]] static inline void finishSwitch() {
  Thread &thread = *currentThread();
  Goroutine *previous = std::exchange(thread.previous, nullptr);
  if (!previous)
    return;
  if (previous->isDead()) {
    thread.processor->stacks.takeFrom(*previous);
    bury(*thread.processor, *previous);
  } else {
    // Publishes the saved registers.
    previous->isOnStack.store(false, std::memory_order_release);
  }
}

static void runGoroutines();

static void markRunning(Processor &processor, Goroutine &goroutine) {
  processor.switches += 1;
  if (goroutine.isTimed) [[unlikely]]
    recordLatency(processor, goroutine);
  setStatus(goroutine, Status::Running);
  // The goroutine itself will publish this, along with its next wait.
  goroutine.isOnStack.store(true, std::memory_order_relaxed);
}

static void prepareToRun(Thread &thread, Goroutine &goroutine) {
  heap::admit(goroutine);
  if (!goroutine.segment) {
    thread.processor->stacks.giveTo(goroutine);
    prepareContext(goroutine, runGoroutines);
  }
  markRunning(*thread.processor, goroutine);
}

static void awaitSavedRegisters(Goroutine &goroutine) {
  for (Backoff backoff; goroutine.isOnStack.load(std::memory_order_acquire);)
    backoff.pause();
}

void execute(Thread &thread, Goroutine &goroutine) {
  honourFreeze();
  awaitSavedRegisters(goroutine);
  prepareToRun(thread, goroutine);
  if (stressSeed) [[unlikely]]
    requestPreemption(threadState());
  enterGoroutine(goroutine);
}

void enterGoroutine(Goroutine &goroutine) {
  resume(goroutine);
  finishSwitch();
}

void leaveThread(Thread &thread, Goroutine &self) {
  thread.previous = &self;
  suspend(self);
  finishSwitch();
}

[[gnu::always_inline]] static inline void
switchDirectly(Thread &thread, Goroutine &self, Goroutine &next) {
  prepareToRun(thread, next);
  thread.previous = &self;
  switchTo(self, next);
  finishSwitch();
}

static bool hasDueTimer(Processor &processor) {
  int64_t when = processor.timers.earliest();
  // A thread in the poller watches the clock for every processor. A stale
  // deadline only puts the timer off to the next switch.
  return when != never &&
         !activity.pollDeadline.load(std::memory_order_relaxed) &&
         when <= nanotime();
}

/// The goroutine that `self` can switch to directly, if any. It may be `self`.
[[gnu::always_inline]] static inline Goroutine *
chooseSuccessor(Thread &thread, Goroutine &self) {
  Processor &processor = *thread.processor;
  if (thread.lockedGoroutine || hasDueTimer(processor)) [[unlikely]]
    return nullptr;
  Goroutine *next = processor.takeRunNext();
  if (!next) {
    if (processor.isGlobalQueuesTurn() && activity.globalQueueSize)
      return nullptr;
    next = processor.takeQueued();
    if (!next)
      return nullptr;
  }
  // To wait for its registers here could deadlock with a thread that waits for
  // ours.
  if ((next->isOnStack.load(std::memory_order_acquire) && next != &self) ||
      next->lockedThread) [[unlikely]] {
    thread.chosen = next;
    return nullptr;
  }
  return next;
}

static bool waitsDurablyInBubble(const Goroutine &goroutine) {
  return goroutine.roots.bubble && isDurable(goroutine.waitReason);
}

[[gnu::always_inline]] static inline void runOthers(Goroutine &self) {
  if (waitsDurablyInBubble(self)) [[unlikely]]
    self.roots.bubble->release();
  Thread &thread = *currentThread();
  Goroutine *next = chooseSuccessor(thread, self);
  if (!next)
    leaveThread(thread, self);
  else if (next == &self)
    markRunning(*thread.processor, self);
  else
    switchDirectly(thread, self, *next);
}

[[gnu::noinline]] static void parkAndProfile(Goroutine &self) {
  const int64_t start = nanotime();
  runOthers(self);
  profile::noteBlocked(self.waitReason, nanotime() - start);
}

void park(Goroutine &self) {
  if (profile::blockRate) [[unlikely]]
    return parkAndProfile(self);
  runOthers(self);
}

void parkForever(WaitReason reason) {
  park(beginWait(reason));
  fatal("woke a goroutine that waits for nothing");
}

void endWait(Goroutine &goroutine) {
  if (waitsDurablyInBubble(goroutine)) [[unlikely]]
    goroutine.roots.bubble->hold();
  markRunnable(goroutine);
}

[[gnu::always_inline]] static inline void queueNext(Processor &processor,
                                                    Goroutine &goroutine) {
  // This exchange is also the fence that `activity` asks for. It does not cover
  // the push, but a thread that misses that still sees `runNext`.
  if (Goroutine *displaced = processor.runNext.exchange(&goroutine))
    processor.push(*displaced);
  else if (activity.hasWatcher.load())
    return;
  wakeProcessor();
}

void ready(Goroutine &goroutine) {
  endWait(goroutine);
  if (Thread *thread = currentThread(); thread && thread->processor) [[likely]]
    return queueNext(*thread->processor, goroutine);
  pushGlobal(goroutine);
  wakeProcessor();
}

[[gnu::always_inline]] static inline Goroutine &
makeRecord(Processor &processor, const FuncValue &function,
           const Origin &origin) {
  Goroutine &goroutine = processor.goroutines.take();
  goroutine.id = processor.goroutines.takeId();
  goroutine.parentId = origin.parentId;
  goroutine.creatorPc = ImageAddress(origin.pc);
  goroutine.isSystem = origin.isSystem;
  goroutine.fipsIndicator = 0;
  goroutine.fipsBypass = origin.fipsBypass;
  goroutine.roots = {&function, origin.labels, origin.bubble};
  processor.userGoroutines += !origin.isSystem;
  processor.createdGoroutines += 1;
  if (ancestorLimit > 0) [[unlikely]]
    onSystemStack([&goroutine] {
      recordAncestors(goroutine,
                      goroutine.parentId ? currentGoroutine() : nullptr);
    });
  if (origin.bubble) [[unlikely]]
    origin.bubble->add();
  return goroutine;
}

Goroutine &createGoroutine(Processor &processor, const FuncValue &function,
                           const Origin &origin) {
  Goroutine &goroutine = makeRecord(processor, function, origin);
  markRunnable(goroutine);
  return goroutine;
}

Goroutine &createSleeper(Processor &processor, const FuncValue &function,
                         const Origin &origin, WaitReason reason) {
  Goroutine &goroutine = makeRecord(processor, function, origin);
  goroutine.waitReason = reason;
  goroutine.since = recentTime;
  setStatus(goroutine, Status::Waiting);
  return goroutine;
}

void spawn(const FuncValue &function, const Origin &origin) {
  Processor &processor = currentProcessor();
  queueNext(processor, createGoroutine(processor, function, origin));
}

void setSystem(bool isSystem) {
  bool wasSystem = std::exchange(currentGoroutine()->isSystem, isSystem);
  currentProcessor().userGoroutines += int{wasSystem} - int{isSystem};
}

static void markEnded(Thread &thread, Goroutine &self) {
  if (self.roots.bubble) [[unlikely]]
    self.roots.bubble->remove(self);
  if (self.id == 1) [[unlikely]]
    noteMainExited();
  thread.processor->userGoroutines -= !self.isSystem;
  setStatus(self, Status::Dead);
}

/// Ends `self` and returns its successor, if it has a direct one.
[[gnu::always_inline]] static inline Goroutine *endGoroutine(Thread &thread,
                                                             Goroutine &self) {
  markEnded(thread, self);
  if (!thread.lockedGoroutine) [[likely]]
    return chooseSuccessor(thread, self);
  // The goroutine may have left the thread in a state that others cannot use.
  thread.mustExit = true;
  self.lockedThread = nullptr;
  return nullptr;
}

[[noreturn]] static void leaveForGood(Thread &thread, Goroutine &self,
                                      Goroutine *next) {
  if (next)
    switchDirectly(thread, self, *next);
  else
    leaveThread(thread, self);
  fatal("resumed a dead goroutine");
}

/// The bottom of every stack. Goroutines that end without blocking follow each
/// other on one stack, with no switch between them.
static void runGoroutines() {
  finishSwitch();
  for (;;) {
    Goroutine &self = *currentGoroutine();
    const FuncValue *function = std::exchange(self.roots.function, nullptr);
    __builtin_call_with_static_chain(
        reinterpret_cast<void (*)()>(function->code)(), function);

    Thread &thread = *currentThread();
    Goroutine *next = endGoroutine(thread, self);
    if (!next || next->segment)
      leaveForGood(thread, self, next);
    heap::admit(*next);
    next->segment = std::exchange(self.segment, nullptr);
    markRunning(*thread.processor, *next);
    threadState().context = next;
    bury(*thread.processor, self);
  }
}

void gort_goroutine_exit() {
  Thread &thread = *currentThread();
  Goroutine &self = *currentGoroutine();
  leaveForGood(thread, self, endGoroutine(thread, self));
}

void yieldLocally(Thread &thread) {
  Goroutine &self = *currentGoroutine();
  markRunnable(self);
  thread.processor->push(self);
  leaveThread(thread, self);
}

void yield() {
  Thread &thread = *currentThread();
  // With both queues empty the order is the same, and this takes no lock.
  if (!thread.processor->hasWork() && !activity.globalQueueSize)
    return yieldLocally(thread);
  Goroutine &self = *currentGoroutine();
  markRunnable(self);
  pushGlobal(self);
  leaveThread(thread, self);
}

void yieldToRunNext() {
  Thread &thread = *currentThread();
  if (!thread.pins && !thread.lockedGoroutine)
    yieldLocally(thread);
}

void Coroutine::start(const FuncValue &function, const Origin &origin) {
  Thread &thread = *currentThread();
  lockedThread = thread.isLockedByProgram() ? &thread : nullptr;
  lockDepth = thread.lockDepth;
  sleeper = &createSleeper(*thread.processor, function, origin,
                           WaitReason::Coroutine);
  if (origin.bubble)
    origin.bubble->release();
}

/// Takes the sleeping side, and passes it the caller's lock on the thread.
Goroutine &Coroutine::wakeSleeper(Thread &thread, Goroutine &self) {
  Thread *expected = thread.isLockedByProgram() ? &thread : nullptr;
  check(expected == lockedThread && thread.lockDepth == lockDepth,
        "coro: OS thread locking must match between coroutine creation and "
        "use");
  check(sleeper != nullptr, "coroswitch on exited coro");
  Goroutine &next = *sleeper;
  if (thread.lockedGoroutine) [[unlikely]] {
    thread.lockedGoroutine = &next;
    next.lockedThread = std::exchange(self.lockedThread, nullptr);
  }
  if (next.roots.bubble) [[unlikely]]
    next.roots.bubble->hold();
  return next;
}

void Coroutine::transfer() {
  Thread &thread = *currentThread();
  Goroutine &self = beginWait(WaitReason::Coroutine);
  Goroutine &next = wakeSleeper(thread, self);
  sleeper = &self;
  if (self.roots.bubble) [[unlikely]]
    self.roots.bubble->release();
  switchDirectly(thread, self, next);
}

void Coroutine::finish() {
  Thread &thread = *currentThread();
  Goroutine &self = *currentGoroutine();
  Goroutine &next = wakeSleeper(thread, self);
  sleeper = nullptr;
  markEnded(thread, self);
  leaveForGood(thread, self, &next);
}

} // namespace rt
