// What no thread owns: idle processors, idle threads and the global run queue.
// One lock guards them, so that none is idle while the queue has work unseen.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Print.h"
#include "runtime/Poll/Poller.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Sched/Statistics.h"
#include "runtime/Trace/Traceback.h"

#include <algorithm>
#include <utility>

namespace rt {

constinit Activity activity;

static Processor *processors[maxProcessors];
static std::atomic<uint32_t> processorsMade;
static Relaxed<uint32_t> processorsInUse;

namespace {
struct alignas(cacheLineSize) Shared {
  SpinLock lock;
  GoroutineList queue;
  Thread *idleThreads = nullptr;
  /// Those that are neither idle nor shelved.
  Relaxed<uint32_t> busyProcessors;
  int64_t detachedSyscalls = 0;
  bool mainHasExited = false;
  /// See `IdleCensus`.
  int64_t totalTime = 0;
  int64_t pauseTime = 0;
  int64_t idleTime = 0;
  int64_t accountedUntil = 0;
  bool isPaused = false;
  /// A stack of `activity.idleProcessors` elements.
  Processor *idleProcessors[maxProcessors] = {};
};
} // namespace

static constinit Shared shared;

std::span<Processor *const> allProcessors() {
  return {processors, processorsMade.load(std::memory_order_acquire)};
}

uint32_t processorCount() { return processorsInUse; }

bool areAllProcessorsIdle() {
  LockGuard guard(shared.lock);
  return shared.busyProcessors == 0;
}

bool isSpinningUseful() {
  return coreCount() > 1 &&
         shared.busyProcessors > activity.spinningThreads.load() + 1 &&
         !currentProcessor().hasWork();
}

static void pushGlobalLocked(const GoroutineList &goroutines) {
  shared.queue.append(goroutines);
  // Sequentially consistent, as `activity` asks: unlocking is no fence.
  activity.globalQueueSize.store(shared.queue.size());
}

/// A thread that reads a stale size only takes the lock in vain.
static void noteShorterQueue() {
  activity.globalQueueSize.store(shared.queue.size(),
                                 std::memory_order_relaxed);
}

static GoroutineList listOf(Goroutine &goroutine) {
  GoroutineList list;
  list.push(goroutine);
  return list;
}

void pushGlobal(const GoroutineList &goroutines) {
  LockGuard guard(shared.lock);
  pushGlobalLocked(goroutines);
}

void pushGlobal(Goroutine &goroutine) { pushGlobal(listOf(goroutine)); }

void Processor::overflow(Goroutine &goroutine) {
  GoroutineList list = queue.popHalf();
  list.push(goroutine);
  pushGlobal(list);
}

bool takeGlobal(Processor &processor) {
  constexpr size_t limit = RunQueue::capacity / 8;
  if (!activity.globalQueueSize)
    return false;
  LockGuard guard(shared.lock);
  size_t size = shared.queue.size();
  size_t room = RunQueue::capacity - processor.queue.size();
  size_t count = std::min({size, size / processorCount() + 1, limit, room});
  for (size_t i = 0; i < count; ++i)
    processor.queue.push(*shared.queue.pop());
  noteShorterQueue();
  return count != 0;
}

Goroutine *takeOneGlobal() {
  if (!activity.globalQueueSize)
    return nullptr;
  LockGuard guard(shared.lock);
  Goroutine *goroutine = shared.queue.pop();
  noteShorterQueue();
  return goroutine;
}

/// Precedes each change in the number of processors, or of idle ones.
static void accountTimeLocked() {
  const int64_t now = nanotime();
  const int64_t elapsed = now - std::exchange(shared.accountedUntil, now);
  shared.totalTime += elapsed * processorCount();
  if (shared.isPaused)
    shared.pauseTime += elapsed * processorCount();
  else
    shared.idleTime += elapsed * activity.idleProcessors.load();
}

void notePause(bool isPaused) {
  LockGuard guard(shared.lock);
  accountTimeLocked();
  shared.isPaused = isPaused;
}

IdleCensus takeIdleCensus() {
  LockGuard guard(shared.lock);
  accountTimeLocked();
  IdleCensus census = {shared.totalTime, shared.pauseTime, shared.idleTime,
                       shared.detachedSyscalls};
  for (Thread *thread = shared.idleThreads; thread; thread = thread->next)
    ++census.idleThreads;
  return census;
}

static Processor *takeIdleLocked() {
  if (activity.idleProcessors.load() == 0)
    return nullptr;
  accountTimeLocked();
  shared.busyProcessors += 1;
  return shared.idleProcessors[--activity.idleProcessors];
}

static void addIdleLocked(Processor &processor) {
  processor.isShelved = processor.isRetired;
  if (!processor.isShelved)
    shared.idleProcessors[activity.idleProcessors++] = &processor;
}

[[noreturn]] static void reportDeadlock() {
  bool noneIsLeft = shared.mainHasExited;
  forEachGoroutine(
      [&](Goroutine &goroutine) { noneIsLeft &= goroutine.isSystem; });
  beginDying();
  print("fatal error: ",
        noneIsLeft ? "no goroutines (main called runtime.Goexit) - deadlock!\n"
                   : "all goroutines are asleep - deadlock!\n");
  dieWithTraceback(Blame::Program);
}

/// Makes a processor idle and releases the lock. If that was the last one, and
/// neither C nor anything outside the process can wake a goroutine, the program
/// is stuck.
static void idleAndUnlock(Processor &processor) {
  accountTimeLocked();
  addIdleLocked(processor);
  shared.busyProcessors -= 1;
  bool isStuck = !host.usesCgo && shared.busyProcessors == 0 &&
                 shared.queue.empty() && shared.detachedSyscalls == 0 &&
                 !poller::hasWaiters() && earliestTimer() == never;
  shared.lock.unlock();
  if (isStuck)
    reportDeadlock();
}

void noteMainExited() {
  LockGuard guard(shared.lock);
  shared.mainHasExited = true;
}

void resizeProcessors(uint32_t count) {
  LockGuard guard(shared.lock);
  for (uint32_t index = processorsMade.load(); index < count; ++index) {
    processors[index] = makePermanent<Processor>();
    processors[index]->index = index;
    processorsMade.store(index + 1);
  }
  accountTimeLocked();
  processorsInUse = count;
  for (uint32_t i = activity.idleProcessors.exchange(0); i > 0;)
    shared.idleProcessors[--i]->isShelved = true;
  // Downwards, so that the lowest is used first.
  for (uint32_t index = processorsMade.load(); index-- > 0;) {
    Processor &processor = *processors[index];
    processor.isRetired = index >= count;
    if (processor.isShelved)
      addIdleLocked(processor);
  }
}

void attachProcessor(Thread &thread, Processor &processor) {
  thread.processor = &processor;
  threadState().allocator = &processor.heapCache;
  // Publishes the record to whoever preempts it.
  processor.thread.store(&thread, std::memory_order_release);
  // A new time slice is nobody's to inherit. Goroutines that pass both control
  // and the processor to each other would otherwise starve the queue.
  processor.slice += 1;
  if (Goroutine *next = processor.takeRunNext())
    processor.push(*next);
  processor.state.store(Processor::Running);
  resumeMonitor();
}

Processor &detachProcessor(Thread &thread) {
  Processor &processor = *std::exchange(thread.processor, nullptr);
  // A stopper that sees this may read what the thread wrote.
  processor.state.store(Processor::Idle, std::memory_order_release);
  return processor;
}

bool tryAttachIdleProcessor(Thread &thread) {
  shared.lock.lock();
  Processor *processor = takeIdleLocked();
  shared.lock.unlock();
  if (processor)
    attachProcessor(thread, *processor);
  return processor != nullptr;
}

bool tryReleaseProcessor(Thread &thread) {
  shared.lock.lock();
  if (!shared.queue.empty()) {
    shared.lock.unlock();
    return false;
  }
  idleAndUnlock(detachProcessor(thread));
  return true;
}

static void grantAndUnlock(Thread::Grant grant) {
  Thread *thread = shared.idleThreads;
  if (thread)
    shared.idleThreads = thread->next;
  shared.lock.unlock();
  if (!thread)
    return requestThread(grant);
  thread->grant = grant;
  thread->wakeUp.signal();
}

bool startIdleProcessor(bool spins) {
  shared.lock.lock();
  if (Processor *processor = takeIdleLocked()) {
    grantAndUnlock({processor, spins});
    return true;
  }
  // Under the lock, so that the next processor to go idle sees no spinner.
  if (spins)
    --activity.spinningThreads;
  shared.lock.unlock();
  return false;
}

void wakeProcessorSlowly() {
  uint32_t none = 0;
  if (activity.spinningThreads.compare_exchange_strong(none, 1))
    startIdleProcessor(/*spins=*/true);
}

void handOver(Processor &processor) {
  shared.lock.lock();
  if (processor.isRetired) {
    if (Goroutine *goroutine = processor.takeRunNext())
      pushGlobalLocked(listOf(*goroutine));
    while (!processor.queue.empty())
      pushGlobalLocked(processor.queue.popHalf());
  } else if (processor.hasWork() || !shared.queue.empty()) {
    return grantAndUnlock({&processor, /*spins=*/false});
  }
  idleAndUnlock(processor);
  if (activity.globalQueueSize || needsPoller() ||
      std::ranges::any_of(allProcessors(), &Processor::hasWork))
    wakeProcessor();
}

void acceptGrant(Thread &thread) {
  thread.isSpinning = thread.grant.spins;
  attachProcessor(thread, *thread.grant.processor);
}

/// Fails if a waker has already taken the thread from the list.
static bool leaveIdleList(Thread &thread) {
  LockGuard guard(shared.lock);
  for (Thread **link = &shared.idleThreads; *link; link = &(*link)->next) {
    if (*link == &thread) {
      *link = thread.next;
      return true;
    }
  }
  return false;
}

void sleepIdle(Thread &thread, int64_t nanoseconds) {
  shared.lock.lock();
  thread.next = std::exchange(shared.idleThreads, &thread);
  shared.lock.unlock();
  if (nanoseconds < 0) {
    thread.wakeUp.wait();
  } else if (!thread.wakeUp.waitFor(nanoseconds)) {
    if (leaveIdleList(thread))
      return;
    thread.wakeUp.wait();
  }
  acceptGrant(thread);
}

void noteDetachedSyscall() {
  LockGuard guard(shared.lock);
  ++shared.detachedSyscalls;
}

bool finishDetachedSyscall(Thread &thread, Goroutine &self) {
  shared.lock.lock();
  --shared.detachedSyscalls;
  Processor *processor = takeIdleLocked();
  if (!processor) {
    self.status.store(Status::Runnable, std::memory_order_relaxed);
    pushGlobalLocked(listOf(self));
  }
  shared.lock.unlock();
  if (processor)
    attachProcessor(thread, *processor);
  return processor != nullptr;
}

} // namespace rt
