#include "runtime/Heap/Collector.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Heap/Barrier.h"
#include "runtime/Heap/CheckMark.h"
#include "runtime/Heap/Finalize.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Heap/Mark.h"
#include "runtime/Heap/Pacer.h"
#include "runtime/Heap/Samples.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/Sweep.h"
#include "runtime/Heap/Workers.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/World.h"
#include "runtime/Stack/Segments.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace rt::heap {

/// Empties the caches of sync.Pool and its like.
void clearCaches() GO_SYMBOL("runtime.clearCaches");

/// Calls `gort_assist`, which as the callee of Go code has a whole
/// `nativeStackBudget` to itself.
void assistCollector(size_t bytes) GO_SYMBOL("runtime.assistCollector");

namespace {

/// For how long the first stop of a collection may mark and sweep.
constexpr int64_t longestStop = millisecond;
/// The same for a turn, and for each stop that tries to end the marking. A turn
/// cannot be interrupted, so it also delays any stop by this much.
constexpr int64_t longestTurn = 200 * microsecond;

/// Whoever moves to `Starting` or to `Ending` stops the world, and leaves that
/// phase before it starts the world again.
enum class Phase : uint8_t { Idle, Starting, Marking, Ending, Sweeping };

/// The sweep ends while the world runs. Its release of `Idle`, and the acquire
/// of that by whoever allocates, order what it did to the variables below.
std::atomic<Phase> phase;

// These change in a stop, or else at the end of the sweep.
Pacer pacer;
/// What may be allocated from the end of one marking to the start of the next.
uint64_t budget;
Cycle cycle;
uint64_t cyclesStarted;
std::atomic<uint64_t> cyclesFinished;
int64_t lastTrim;

// These are fixed at the start.
int64_t stressPeriod;
bool poisonsFreedMemory;
bool checksMarks;
bool alwaysStops;

// Relaxed counters, which are exact when the world is stopped.
struct alignas(cacheLineSize) {
  std::atomic<uint64_t> bytesSinceMarking;
  std::atomic<uint64_t> assistWork;
  std::atomic<uint64_t> stressTicks;
} counters;

} // namespace

static void updateBudget() {
  budget = pacer.getTrigger() - pacer.liveBytes;
  setPeriodicCollection(pacer.percent >= 0);
}

void initialize() {
  initializePages();
  initializeBarrier();
  initializeStatistics();
  std::string_view percent = getEnv("GOGC");
  pacer.percent = percent == "off" ? -1 : parseInt(percent).value_or(100);
  pacer.percent = std::clamp<int64_t>(pacer.percent, -1, INT32_MAX);
  std::optional<int64_t> limit = parseMemoryLimit(getEnv("GOMEMLIMIT"));
  if (!limit) {
    print("GOMEMLIMIT=", getEnv("GOMEMLIMIT"), "\n");
    fatal("malformed GOMEMLIMIT; see `go doc runtime/debug.SetMemoryLimit`");
  }
  pacer.memoryLimit = *limit;
  updateBudget();

  stressPeriod = debugSetting("gcstress");
  poisonsFreedMemory = debugSetting("clobberfree", stressPeriod) > 0;
  checksMarks = debugSetting("gccheckmark") > 0;
  alwaysStops = debugSetting("gcstoptheworld") > 0;
}

bool isStressed() { return stressPeriod > 0; }

/// The size of all objects. It means nothing during the sweep.
static uint64_t getHeapBytes() {
  return pacer.liveBytes +
         counters.bytesSinceMarking.load(std::memory_order_relaxed);
}

static bool enterPhase(Phase from, Phase to) {
  return phase.compare_exchange_strong(from, to, std::memory_order_acquire);
}

//===----------------------------------------------------------------------===//
// The steps of a collection
//===----------------------------------------------------------------------===//

/// The world is stopped, and all is marked.
static void endMarking() {
  flushCaches();
  cycle.marked = getMarkTotals();
  if (checksMarks)
    checkMarks();
  setMarking(false);
  cycle.bytesAtEnd = getHeapBytes();
  cycle.allocations = countAllocations();
  counters.bytesSinceMarking = 0;
  closeSamples();
  beginSweep(poisonsFreedMemory);
}

/// For the thread that completed the sweep.
static void finishCycle() {
  const Census &census = getCensus();
  pacer.liveBytes = census.largeBytes;
  for (size_t i = 1; i < census.objects.size(); ++i)
    pacer.liveBytes += census.objects[i] * classSizes[i];
  pacer.newBytes =
      std::min(pacer.liveBytes, cycle.bytesAtEnd - cycle.bytesAtStart);
  pacer.stackBytes = cycle.marked.stackBytes;
  pacer.rootBytes = cycle.marked.stackBytes + cycle.marked.variableBytes;
  pacer.overheadBytes = getSpanMetadataBytes() + stackBytesMapped();
  pacer.markWork = cycle.marked.work;
  pacer.assistWork = counters.assistWork.exchange(0, std::memory_order_relaxed);
  updateBudget();

  publishSamples();
  recordCycle(cycle, census, pacer);
  planRelease(pacer, cycle);
  // Pairs with `collect`, whose caller then sees all of the above.
  cyclesFinished.fetch_add(1, std::memory_order_release);
  phase.store(Phase::Idle, std::memory_order_release);
  wakeFinalizers();
}

/// Waking a thread costs as much as some ten thousand units of work.
static uint32_t chooseWorkerCount() {
  constexpr uint64_t workPerWorker = 32768;
  return std::min<uint64_t>(
      {1 + pacer.markWork / workPerWorker, processorCount(), coreCount()});
}

/// Until when the first stop should go on with the collection, if at all.
static int64_t chooseDeadline() {
  if (alwaysStops)
    return INT64_MAX;
  // Stress tries both ways by turns.
  const bool staysStopped =
      isStressed() ? cyclesStarted % 2 : pacer.expectsBriefMarking();
  return staysStopped && !checksMarks ? nanotime() + longestStop : 0;
}

static void beginCycle(Cause cause, int64_t start) {
  flushCaches();
  // A stack that keeps crossing into a segment must not lose it too often.
  const bool trims = cause != Cause::Growth || start - lastTrim >= second;
  if (trims)
    lastTrim = start;
  ++cyclesStarted;
  cycle = {.cause = cause,
           .trimsStacks = trims,
           .start = start,
           .bytesAtStart = getHeapBytes(),
           .goal = pacer.getGoal()};
  // Whoever asks for a collection may count on what it finds dead.
  const bool scrubs =
      cause != Cause::Growth || isStressed() || pacer.affordsScrubbing();
  if (checksMarks)
    recordSnapshot(scrubs);
  beginMarking({.scrubs = scrubs, .trims = trims});
  const int64_t prepared = nanotime();
  cycle.firstPause = prepared - start;

  Phase next = Phase::Marking;
  Progress sweep = Progress::Partial;
  if (const int64_t deadline = chooseDeadline();
      deadline && markStopped(chooseWorkerCount(), deadline)) {
    endMarking();
    next = Phase::Sweeping;
    do
      sweep = sweepSome();
    while (sweep != Progress::Complete && nanotime() < deadline);
  }
  cycle.markEnd = nanotime();
  (next == Phase::Marking ? cycle.firstPause : cycle.laterPauses) +=
      cycle.markEnd - prepared;
  phase.store(next, std::memory_order_relaxed);
  if (sweep == Progress::Complete)
    finishCycle();
}

[[gnu::noinline]] void startCycle(Cause cause) {
  if (!enterPhase(Phase::Idle, Phase::Starting))
    return;
  const int64_t start = nanotime();
  stopTheWorld(StopReason::Collection);
  clearCaches();
  // A marker may scan this goroutine as soon as the world has started.
  onSystemStack([&] {
    beginCycle(cause, start);
    startTheWorld();
    admit(*currentGoroutine());
    announceProgress();
  });
}

/// Ends the marking, unless the logs lead to more than a short stop can do.
static void tryEndMarking() {
  if (!enterPhase(Phase::Marking, Phase::Ending))
    return;
  const int64_t start = nanotime();
  StoppedWorld stopped(StopReason::Collection);
  const bool isDone = markStopped(/*workers=*/1, nanotime() + longestTurn);
  if (isDone)
    endMarking();
  cycle.markEnd = nanotime();
  cycle.laterPauses += cycle.markEnd - start;
  phase.store(isDone ? Phase::Sweeping : Phase::Marking,
              std::memory_order_relaxed);
}

static bool takeTurn(Role role, uint64_t work) {
  const int64_t start = nanotime();
  const Phase current = phase.load(std::memory_order_acquire);
  Progress progress = Progress::Elsewhere;
  if (current == Phase::Marking) {
    progress = markSome(work, start + longestTurn);
    addMarkTime(role, nanotime() - start);
    if (progress == Progress::Complete)
      tryEndMarking();
  } else if (current == Phase::Sweeping) {
    progress = sweepSome();
    if (progress == Progress::Complete)
      finishCycle();
  }
  if (progress == Progress::Elsewhere)
    return false;
  announceProgress();
  return true;
}

bool advanceCycle(Role role, uint64_t work) {
  bool hasWorked = false;
  onSystemStack([&] { hasWorked = takeTurn(role, work); });
  return hasWorked;
}

Demand getDemand() {
  switch (phase.load(std::memory_order_acquire)) {
  case Phase::Idle:
    return Demand::None;
  case Phase::Marking:
    return isMarkingElsewhere() ? Demand::Met : Demand::Marking;
  case Phase::Sweeping:
    return hasSweepWork() ? Demand::Sweeping : Demand::Met;
  default:
    return Demand::Met;
  }
}

//===----------------------------------------------------------------------===//
// What allocation does for it
//===----------------------------------------------------------------------===//

/// Marks if the collection is behind its schedule, by at most twice what
/// `bytes` add to that: no one allocation makes up for all the others.
static void assistMarking(size_t bytes) {
  // Less is not worth taking jobs from the pool and putting them back.
  constexpr uint64_t smallestTurn = 2048;
  const uint64_t number = cyclesStarted;
  const uint64_t heapBytes = getHeapBytes();
  const uint64_t due = pacer.getDueWork(cycle.bytesAtStart, heapBytes + bytes);
  const uint64_t share = due - pacer.getDueWork(cycle.bytesAtStart, heapBytes);
  const uint64_t target = std::min(due, getMarkTotals().work + 2 * share);
  const bool mayWait = heapBytes + bytes > pacer.getHardGoal();

  while (isMarking() && number == cyclesStarted) {
    const uint64_t done = getMarkTotals().work;
    if (done >= target)
      return;
    const uint64_t work = std::max(target - done, smallestTurn);
    if (advanceCycle(Role::Assist, work))
      counters.assistWork.fetch_add(std::min(work, getMarkTotals().work - done),
                                    std::memory_order_relaxed);
    else if (mayWait)
      awaitProgress();
    else
      return;
    honourPreemption();
  }
}

/// Sweeps many times as much as is allocated, so that the heap hardly grows
/// while there is garbage to reuse.
static void assistSweeping(size_t bytes) {
  for (size_t turns = 1 + bytes / (2 * pageSize);
       turns != 0 && getDemand() == Demand::Sweeping; --turns) {
    advanceCycle(Role::Assist);
    honourPreemption();
  }
}

/// Keeps a collection going at all times, in steps so small that the program
/// does much between them.
static void stress() {
  constexpr uint64_t tinyTurn = 64;
  if (counters.stressTicks.fetch_add(1, std::memory_order_relaxed) %
          stressPeriod !=
      0)
    return;
  if (!advanceCycle(Role::Assist, tinyTurn))
    startCycle(Cause::Growth);
}

static bool reachesTrigger(size_t bytes) {
  return getHeapBytes() + bytes > pacer.liveBytes + budget;
}

extern "C" void gort_assist(size_t bytes) {
  if (isStressed())
    stress();
  if (phase.load(std::memory_order_acquire) == Phase::Idle &&
      reachesTrigger(bytes))
    startCycle(Cause::Growth);
  if (isMarking())
    assistMarking(bytes);
  if (bytes != 0)
    assistSweeping(bytes);
}

void chargeAllocation(size_t bytes) {
  const bool hasShare = phase.load(std::memory_order_acquire) != Phase::Idle ||
                        reachesTrigger(bytes) || isStressed();
  // sync.Pool allocates while pinned, when its caches must stay as they are.
  if (hasShare && !isPinned())
    assistCollector(bytes);
  counters.bytesSinceMarking.fetch_add(bytes, std::memory_order_relaxed);
}

//===----------------------------------------------------------------------===//
// What the program asks for
//===----------------------------------------------------------------------===//

/// Helps until so many collections have finished, and starts them if need be.
[[gnu::noinline]] static void collect(uint64_t count) {
  while (cyclesFinished.load(std::memory_order_acquire) < count) {
    if (getDemand() == Demand::None) {
      if (cyclesFinished.load(std::memory_order_acquire) < count)
        startCycle(Cause::Request);
    } else if (!advanceCycle(Role::Assist)) {
      awaitProgress();
    }
    honourPreemption();
  }
}

extern "C" {

void gort_collect(bool releasesMemory) {
  PlainWait wait(*currentGoroutine());
  // One that has started already may keep what has died since.
  collect(cyclesStarted + 1);
  if (releasesMemory)
    releaseAllMemory();
}

int64_t gort_set_gc_percent(int64_t percent) {
  stopTheWorld();
  int64_t old = std::exchange(pacer.percent, std::max<int64_t>(percent, -1));
  updateBudget();
  startTheWorld();
  // Who turns the collector off expects it to be quiet from then on.
  if (percent < 0)
    collect(cyclesStarted);
  return old;
}

/// A negative limit changes nothing.
int64_t gort_set_memory_limit(int64_t limit) {
  if (limit < 0)
    return pacer.memoryLimit;
  StoppedWorld stopped;
  int64_t old = std::exchange(pacer.memoryLimit, limit);
  updateBudget();
  return old;
}

/// The world is stopped.
void gort_read_statistics(Statistics *result) {
  onSystemStack([&] { readStatistics(*result, pacer); });
}

} // extern "C"

} // namespace rt::heap
