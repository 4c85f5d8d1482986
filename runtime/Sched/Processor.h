// A processor is the right to run Go code, with the caches that come with it.
// This header is the scheduler's interface to itself.

#ifndef GOMLIR_RUNTIME_SCHED_PROCESSOR_H
#define GOMLIR_RUNTIME_SCHED_PROCESSOR_H

#include "runtime/Base/Histogram.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Heap/Cache.h"
#include "runtime/Sched/RunQueue.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Time/Timer.h"

#include <atomic>
#include <cstdint>
#include <span>
#include <utility>

namespace rt {

inline constexpr uint32_t maxProcessors = 1024;

/// Records of ended goroutines, and identifiers for new ones.
class GoroutineCache {
public:
  Goroutine &take() {
    if (count == 0) [[unlikely]]
      refill();
    return *records[--count];
  }
  void give(Goroutine &goroutine) {
    if (count == 2 * batchSize) [[unlikely]]
      spill();
    records[count++] = &goroutine;
  }
  uint64_t takeId() {
    if (nextId == endId) [[unlikely]]
      reserveIds();
    return nextId++;
  }

private:
  static constexpr size_t batchSize = 64;
  void refill();
  void spill();
  void reserveIds();

  size_t count = 0;
  uint64_t nextId = 0;
  uint64_t endId = 0;
  Goroutine *records[2 * batchSize] = {};
};

/// The stacks of goroutines that ended lately, which are still in the cache.
class StackCache {
public:
  void takeFrom(Goroutine &ended) {
    // One that has grown goes back to the pools, or it could pin much memory.
    if (count == capacity || ended.segment->previous || ended.segment->next)
      return releaseStack(ended);
    stacks[count++] = std::exchange(ended.segment, nullptr);
  }
  void giveTo(Goroutine &starting) {
    if (count != 0)
      starting.segment = stacks[--count];
  }

private:
  static constexpr size_t capacity = 16;
  size_t count = 0;
  Segment *stacks[capacity] = {};
};

struct alignas(cacheLineSize) Processor {
  /// Any other state is the address of its thread, which is in a system call:
  /// the processor then belongs to whoever changes the state first.
  enum State : uintptr_t { Idle, Stopped, Running };
  std::atomic<uintptr_t> state = Idle;
  /// The thread that has it, or had it last.
  std::atomic<Thread *> thread = nullptr;
  uint32_t index = 0;
  /// GOMAXPROCS has dropped to its index or below.
  Relaxed<bool> isRetired;
  /// Retired, and given up by its thread. Guarded by the idle lists' lock.
  bool isShelved = true;

  Relaxed<uint32_t> switches;
  Relaxed<uint32_t> syscalls;
  /// Counts time slices. A goroutine from `runNext` continues its waker's, so
  /// that two which wake each other cannot starve the queue.
  Relaxed<uint32_t> slice;
  /// The last slice that the monitor found too long.
  Relaxed<uint32_t> overdueSlice = UINT32_MAX;
  /// The goroutines started here less those ended here, without the runtime's.
  Relaxed<int64_t> userGoroutines;
  Relaxed<uint64_t> createdGoroutines;
  Relaxed<int64_t> cgoCalls;
  /// The monitor has found that the global queue is kept waiting.
  Relaxed<bool> owesGlobalQueue;

  /// Runs before the queue, while what its waker wrote is still in the cache.
  std::atomic<Goroutine *> runNext = nullptr;
  alignas(cacheLineSize) RunQueue queue;

  alignas(cacheLineSize) TimerQueue timers;
  alignas(cacheLineSize) GoroutineCache goroutines;
  StackCache stacks;
  heap::Cache heapCache = {};
  /// The generator of `runtime.rand`, which is written in Go.
  uint64_t randomState[40] = {};

  /// The panics begun here less those ended here.
  Relaxed<int64_t> panics;
  Relaxed<int64_t> mutexWaitTime;
  /// For how long some of its goroutines were runnable before they ran.
  DurationHistogram latencies;

  /// What the monitor last saw, and since when.
  struct alignas(cacheLineSize) Observation {
    uint32_t slice;
    uint32_t syscalls;
    int64_t sliceSince;
    int64_t syscallSince;
  } observed = {};

  bool hasWork() const { return runNext.load() || !queue.empty(); }
  uint32_t countWork() const { return queue.size() + !!runNext.load(); }

  /// For the owner: queues a runnable goroutine last.
  void push(Goroutine &goroutine) {
    if (!queue.push(goroutine)) [[unlikely]]
      overflow(goroutine);
  }

  /// The load only spares the exchange, which settles a race with a thief.
  Goroutine *takeRunNext() {
    return runNext.load(std::memory_order_relaxed)
               ? runNext.exchange(nullptr, std::memory_order_acquire)
               : nullptr;
  }

  /// For the owner: takes the oldest goroutine, and starts a time slice.
  Goroutine *takeQueued() {
    Goroutine *goroutine = queue.pop();
    if (goroutine)
      slice += 1;
    return goroutine;
  }

  /// Now and then the global queue goes first, or it could wait for ever.
  bool isGlobalQueuesTurn() const { return slice % 61 == 0 || owesGlobalQueue; }

private:
  void overflow(Goroutine &goroutine);
};

inline Processor &currentProcessor() { return *currentThread()->processor; }

/// Every processor that was ever made, retired ones too.
std::span<Processor *const> allProcessors();

/// Changes GOMAXPROCS. The world is stopped, or has not started.
void resizeProcessors(uint32_t count);

/// The figures that decide whether new work needs another thread. Whoever adds
/// work reads them afterwards, and a thread that stops looking for work changes
/// them and then looks once more. All of this is sequentially consistent, so
/// one of the two sees the other.
struct alignas(cacheLineSize) Activity {
  std::atomic<uint32_t> idleProcessors;
  std::atomic<uint32_t> spinningThreads;
  /// Some thread sleeps so briefly that a lone `runNext` need not wake one.
  std::atomic<bool> hasWatcher;
  /// When the thread that waits in the poller will return; zero if none does.
  std::atomic<int64_t> pollDeadline;
  /// Written under the idle lists' lock. Only growth must be seen at once.
  std::atomic<size_t> globalQueueSize;
  std::atomic<bool> worldIsStopping;
  std::atomic<bool> isFrozen;
};
extern constinit Activity activity;

/// GODEBUG=schedstress, which is fixed at the start. Unless it is zero, every
/// safepoint preempts, and this seeds the choice of what runs next.
extern constinit uint64_t stressSeed;

// Idle.cpp

/// Sets a thread looking for work, unless one is or no processor is idle.
void wakeProcessorSlowly();
inline void wakeProcessor() {
  if (activity.idleProcessors.load() && !activity.spinningThreads.load())
    wakeProcessorSlowly();
}

/// Starts a thread on an idle processor. Fails if there is none. A thread that
/// `spins` has been counted already.
bool startIdleProcessor(bool spins);

void pushGlobal(const GoroutineList &goroutines);
void pushGlobal(Goroutine &goroutine);

/// Moves a fair share of the global queue to the end of a processor's.
bool takeGlobal(Processor &processor);
Goroutine *takeOneGlobal();

/// Binds a processor to the calling thread, which must then honour a request to
/// stop the world before it touches anything that the collector reads.
void attachProcessor(Thread &thread, Processor &processor);
Processor &detachProcessor(Thread &thread);

bool tryAttachIdleProcessor(Thread &thread);

/// Gives up the thread's processor. Fails if the global queue has work for it.
bool tryReleaseProcessor(Thread &thread);

/// Finds a thread for a processor that has none, or leaves it idle.
void handOver(Processor &processor);

/// Sleeps until the thread is given a processor, or else for `nanoseconds` if
/// that is not negative.
void sleepIdle(Thread &thread, int64_t nanoseconds);

/// Takes what `Thread::grant` holds.
void acceptGrant(Thread &thread);

/// Counts one more goroutine that is in a system call without a processor.
void noteDetachedSyscall();

/// Ends such a call. If no processor is idle, queues `self` and fails.
bool finishDetachedSyscall(Thread &thread, Goroutine &self);

bool areAllProcessorsIdle();

/// Says that the main goroutine has called Goexit.
void noteMainExited();

// Search.cpp

/// Runs goroutines until the thread has to exit.
void schedule(Thread &thread);

/// Gives up any processor, and returns with one when the thread's locked
/// goroutine can run.
Goroutine &awaitLockedGoroutine(Thread &thread);

/// When the first timer of any processor is due.
int64_t earliestTimer();

/// Whether timers or descriptors need a thread in the poller, and none is.
bool needsPoller();

// Switch.cpp

/// From the system stack, runs a goroutine and those that it switches to.
void execute(Thread &thread, Goroutine &goroutine);

/// Likewise, for one that was running on this thread all along.
void enterGoroutine(Goroutine &goroutine);

/// Makes a goroutine that no queue holds yet.
Goroutine &createGoroutine(Processor &processor, const FuncValue &function,
                           const Origin &origin);

/// Makes a goroutine that waits before it has started.
Goroutine &createSleeper(Processor &processor, const FuncValue &function,
                         const Origin &origin, WaitReason reason);

/// Marks a goroutine whose wait has ended, and leaves it to the caller to
/// queue.
void endWait(Goroutine &goroutine);

/// From the running goroutine, returns to `schedule`.
void leaveThread(Thread &thread, Goroutine &self);

/// Puts the running goroutine at the back of its processor's queue.
void yieldLocally(Thread &thread);

// World.cpp

/// Blocks the thread, which has a processor and is on the system stack, for as
/// long as another has the world stopped.
void waitForWorld(Processor &processor);

/// From a goroutine, waits for the world if it is stopping.
inline void honourWorldStop(Thread &thread) {
  if (activity.worldIsStopping.load()) [[unlikely]]
    onSystemStack([&] { waitForWorld(*thread.processor); });
}

// Freeze.cpp

/// Does not return.
void freezeThread();

inline void honourFreeze() {
  // A thread that misses the flag is preempted again.
  if (activity.isFrozen.load(std::memory_order_relaxed)) [[unlikely]]
    freezeThread();
}

// Cores.cpp

/// GOMAXPROCS, or else the cores that the process may use, or fewer under a
/// cgroup's CPU limit.
uint32_t initialProcessorCount();

void createProcessorUpdater();

/// For the monitor: changes GOMAXPROCS if its default has changed.
void followCpuLimit(int64_t now);

// Monitor.cpp

[[noreturn]] void runMonitor();
void wakeMonitor();

/// Says that a processor is no longer idle.
void resumeMonitor();

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_PROCESSOR_H
