// The stopper sets a flag and waits until no processor is Running. A thread
// that makes its processor Running reads the flag afterwards. Both are
// sequentially consistent, so one of them sees the other. Stopped threads keep
// their processors and goroutines, and wait where they are.

#include "runtime/Sched/World.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Histogram.h"
#include "runtime/Heap/Barrier.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Sched/Statistics.h"

#include <algorithm>
#include <climits>

namespace rt {

/// Changes whenever there is news for the stopped threads.
static std::atomic<uint32_t> epoch;
static std::atomic<uint32_t> stoppedThreads;
static std::atomic<uint32_t> sleepingThreads;
static Relaxed<Processor *> stopper;
static uint32_t stopDepth;

namespace {
/// How long stops took to begin, and in all. heapmetrics.go mirrors it.
struct StopTimes {
  DurationHistogram stopping;
  DurationHistogram total;
};

/// The work that `runInParallel` offers to the stopped threads.
struct Job {
  SpinLock lock;
  void (*work)(void *, uint32_t) = nullptr;
  void *argument = nullptr;
  uint64_t serial = 0;
  uint32_t nextWorker = 0;
  uint32_t workerLimit = 0;
  std::atomic<uint32_t> activeHelpers;

  void help(uint64_t &lastSerial);
};
} // namespace

static constinit Job job;

// For the stopper. The times are by `StopReason`.
static constinit StopTimes stopTimes[2];
static StopReason stopReason;
static int64_t stopStart;

void Job::help(uint64_t &lastSerial) {
  lock.lock();
  if (serial == lastSerial || nextWorker >= workerLimit)
    return lock.unlock();
  lastSerial = serial;
  uint32_t worker = nextWorker++;
  ++activeHelpers;
  lock.unlock();
  work(argument, worker);
  --activeHelpers;
}

static void announce() {
  ++epoch;
  if (sleepingThreads.load())
    futexWake(epoch, INT_MAX);
}

static void awaitNews(uint32_t seen) {
  // Most stops are over sooner than a sleeping thread could be woken.
  if (processorCount() <= coreCount())
    for (int64_t end = nanotime() + 50 * microsecond;
         epoch.load() == seen && nanotime() < end;)
      cpuRelax();
  ++sleepingThreads;
  if (epoch.load() == seen)
    futexWait(epoch, seen);
  --sleepingThreads;
}

void waitForWorld(Processor &processor) {
  uint64_t lastJob = 0;
  while (activity.worldIsStopping.load() && stopper != &processor) {
    ++stoppedThreads;
    processor.state.store(Processor::Stopped);
    for (uint32_t seen = epoch.load(); activity.worldIsStopping.load();
         seen = epoch.load()) {
      job.help(lastJob);
      awaitNews(seen);
    }
    processor.state.store(Processor::Running);
    --stoppedThreads;
  }
  if (Goroutine *goroutine = currentGoroutine())
    heap::admit(*goroutine);
}

static void claimWorld(Processor &own) {
  for (Backoff backoff;; backoff.pause()) {
    waitForWorld(own);
    // Those that the last stop held up go on first, or a loop of stops could
    // starve them.
    if (!stoppedThreads.load() && !activity.worldIsStopping.exchange(true))
      return;
  }
}

static void awaitOtherProcessors(Processor &own) {
  for (Backoff backoff;; backoff.pause()) {
    bool allStopped = true;
    for (Processor *processor : allProcessors()) {
      if (processor == &own || processor->state.load() != Processor::Running)
        continue;
      processor->thread.load(std::memory_order_acquire)->preempt();
      allStopped = false;
    }
    if (allStopped)
      return;
  }
}

void stopTheWorld(StopReason reason) {
  Thread &thread = *currentThread();
  Processor &own = *thread.processor;
  ++thread.pins;
  if (stopper != &own) {
    onSystemStack([&] {
      claimWorld(own);
      stopper = &own;
      stopReason = reason;
      stopStart = nanotime();
      awaitOtherProcessors(own);
      stopTimes[size_t(reason)].stopping.record(nanotime() - stopStart);
      if (reason == StopReason::Collection)
        notePause(true);
    });
  }
  ++stopDepth;
}

void startTheWorld() {
  if (--stopDepth == 0) {
    stopTimes[size_t(stopReason)].total.record(nanotime() - stopStart);
    if (stopReason == StopReason::Collection)
      notePause(false);
    stopper = nullptr;
    activity.worldIsStopping.store(false);
    announce();
  }
  unpin();
}

void runInParallel(uint32_t workers, void (*work)(void *, uint32_t),
                   void *argument) {
  onSystemStack([&] {
    if (workers <= 1)
      return work(argument, 0);
    job.lock.lock();
    job.work = work;
    job.argument = argument;
    ++job.serial;
    job.nextWorker = 1;
    job.workerLimit = workers;
    job.lock.unlock();
    announce();
    // A thread that is given a processor finds the world stopped, and helps.
    for (uint32_t helpers = stoppedThreads.load();
         helpers + 1 < workers && startIdleProcessor(/*spins=*/false);)
      ++helpers;

    work(argument, 0);
    job.lock.lock();
    job.workerLimit = 0;
    job.lock.unlock();
    for (Backoff backoff; job.activeHelpers.load();)
      backoff.pause();
  });
}

void setProcessorCount(int64_t count) {
  stopTheWorld();
  resizeProcessors(std::clamp<int64_t>(count, 1, maxProcessors));
  startTheWorld();
  wakeProcessor();
  if (currentProcessor().isRetired)
    yield();
}

/// They change only at the start and at the end of a stop.
extern "C" const void *gort_stop_times() { return stopTimes; }

} // namespace rt
