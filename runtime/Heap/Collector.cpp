#include "runtime/Heap/Collector.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Heap/Finalize.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Heap/Mark.h"
#include "runtime/Heap/Pacer.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/World.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <utility>

namespace rt::heap {

/// Empties the caches of sync.Pool and its like.
void clearCaches() GO_SYMBOL("runtime.clearCaches");

namespace {

/// The collections so far. The layout is shared with memstats.go.
struct History {
  uint64_t cycles;
  uint64_t forcedCycles;
  uint64_t pauseTotal;
  /// The duration and the end of recent pauses, by cycle modulo the size.
  std::array<uint64_t, 256> pauses;
  std::array<uint64_t, 256> pauseEnds;
  /// Index 0 counts the large objects.
  ClassCounts frees;
  uint64_t largeBytesFreed;
};

/// The layout is shared with memstats.go.
struct Statistics {
  History history;
  ClassCounts allocations;
  ClassCounts slotSizes;
  uint64_t largeBytesAllocated;
  Pacer pacer;
  uint64_t goal;
  PageCounts pages;
  uint64_t metadataBytes;
  uint64_t stackBytesInUse;
  uint64_t stackBytesMapped;
  int64_t uptime;
};

enum class Cause : uint8_t { Growth, Request, RequestToRelease };

// These change only with the world stopped.
Pacer pacer;
History history;
/// What may be allocated between the last collection and the next.
uint64_t budget;
/// How much memory to keep from the system.
uint64_t retainedBytes;
uint64_t lastMarkJobs;

// These are fixed at the start.
int64_t startTime;
int64_t stressPeriod;
bool poisonsFreedMemory;
bool isTraced;

// Relaxed counters, which are exact when the world is stopped.
struct alignas(cacheLineSize) {
  std::atomic<uint64_t> sinceCollection;
  std::atomic<uint64_t> largeObjects;
  std::atomic<uint64_t> largeBytes;
  std::atomic<uint64_t> stressTicks;
} allocated;

} // namespace

static void updateBudget() { budget = pacer.getGoal() - pacer.liveBytes; }

void initialize() {
  initializePages();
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

  startTime = nanotime();
  stressPeriod = debugSetting("gcstress");
  poisonsFreedMemory = debugSetting("clobberfree", stressPeriod) > 0;
  isTraced = debugSetting("gctrace") > 0;
}

int64_t tend(int64_t) { return INT64_MAX; }

bool isStressed() { return stressPeriod > 0; }

void countSmallAllocations(size_t bytes) {
  allocated.sinceCollection.fetch_add(bytes, std::memory_order_relaxed);
}

void countLargeAllocation(size_t bytes) {
  allocated.sinceCollection.fetch_add(bytes, std::memory_order_relaxed);
  allocated.largeObjects.fetch_add(1, std::memory_order_relaxed);
  allocated.largeBytes.fetch_add(bytes, std::memory_order_relaxed);
}

static ClassCounts countAllAllocations() {
  ClassCounts counts = countAllocations();
  counts[0] = allocated.largeObjects;
  return counts;
}

/// Waking a thread costs as much as some thousands of jobs.
static uint32_t chooseWorkerCount() {
  constexpr uint64_t jobsPerWorker = 16384;
  uint64_t jobs = std::max<uint64_t>(lastMarkJobs, 8 * goroutineRecordCount());
  return std::min<uint64_t>(
      {1 + jobs / jobsPerWorker, processorCount(), coreCount()});
}

static void recordSurvivors(const Census &census, uint64_t largeBytes) {
  const ClassCounts allocations = countAllAllocations();
  pacer.liveBytes = largeBytes;
  for (size_t i = 0; i < allocations.size(); ++i) {
    // Nothing that was freed lives again, even if markers counted it twice.
    uint64_t live =
        std::min(census.objects[i], allocations[i] - history.frees[i]);
    history.frees[i] = allocations[i] - live;
    pacer.liveBytes += live * classSizes[i];
  }
  history.largeBytesFreed = allocated.largeBytes - largeBytes;
  pacer.rootBytes = census.rootBytes;
  pacer.overheadBytes = getSpanMetadataBytes() + stackBytesMapped();
  lastMarkJobs = census.jobs;
}

static void collectStopped(Cause cause, int64_t start) {
  const uint64_t bytesBefore = pacer.liveBytes + allocated.sinceCollection;
  const uint32_t workers = chooseWorkerCount();
  flushCaches();
  const Epoch epoch = beginEpoch();
  const Census census = markHeap(epoch, workers);
  recordSurvivors(census, sweepSpans(epoch, poisonsFreedMemory));
  allocated.sinceCollection = 0;
  updateBudget();
  wakeFinalizers();

  // Memory goes back by degrees, as the heap may soon be as large again.
  const uint64_t goal = pacer.getGoal();
  retainedBytes = std::max(goal + goal / 8, retainedBytes - retainedBytes / 4);
  retainedBytes = std::min(retainedBytes, pacer.getHeapLimit());

  const int64_t pause = nanotime() - start;
  const size_t index = history.cycles++ % history.pauses.size();
  history.pauses[index] = pause;
  history.pauseEnds[index] = wallTime();
  history.pauseTotal += pause;
  history.forcedCycles += cause != Cause::Growth;
  if (isTraced)
    print("gc ", history.cycles, " @", (start - startTime) / millisecond,
          "ms: ", pause / microsecond, " us pause, ", bytesBefore >> 10, "->",
          pacer.liveBytes >> 10, " KB, ", goal >> 10, " KB goal, ",
          census.rootBytes >> 10, " KB roots, ", workers, " workers",
          cause == Cause::Growth ? "\n" : " (forced)\n");
}

[[gnu::noinline]] static void collect(Cause cause) {
  const uint64_t cycle = history.cycles;
  const int64_t start = nanotime();
  stopTheWorld();
  // Goroutines that found the heap full together need only one collection.
  if (cause == Cause::Growth && cycle != history.cycles) {
    startTheWorld();
    return;
  }
  clearCaches();
  onSystemStack([&] { collectStopped(cause, start); });
  const uint64_t target = cause == Cause::RequestToRelease ? 0 : retainedBytes;
  const bool isUrgent = target == 0 || target == pacer.getHeapLimit();
  startTheWorld();
  onSystemStack([&] { releasePages(target, isUrgent); });
}

void collectIfDue(size_t bytes) {
  bool isDue =
      allocated.sinceCollection.load(std::memory_order_relaxed) + bytes >
      budget;
  if (isStressed())
    isDue |= ++allocated.stressTicks % stressPeriod == 0;
  // sync.Pool allocates while pinned, when its caches must stay as they are.
  if (isDue && !isPinned())
    collect(Cause::Growth);
}

extern "C" {

[[gnu::noinline]] void gort_wipe_stack() {
  // A call of memset would need a frame below this one.
  volatile uintptr_t frames[(nativeStackBudget - 128) / sizeof(uintptr_t)];
  for (volatile uintptr_t &word : frames)
    word = 0;
}

void gort_collect(bool releaseMemory) {
  gort_wipe_stack();
  collect(releaseMemory ? Cause::RequestToRelease : Cause::Request);
}

int64_t gort_set_gc_percent(int64_t percent) {
  StoppedWorld stopped;
  int64_t old = std::exchange(pacer.percent, std::max<int64_t>(percent, -1));
  updateBudget();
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
  onSystemStack([&] {
    *result = {.history = history,
               .allocations = countAllAllocations(),
               .largeBytesAllocated = allocated.largeBytes,
               .pacer = pacer,
               .goal = pacer.liveBytes + budget,
               .pages = getPageCounts(),
               .metadataBytes = getSpanMetadataBytes(),
               .stackBytesInUse = stackBytesInUse(),
               .stackBytesMapped = stackBytesMapped(),
               .uptime = nanotime() - startTime};
    std::ranges::copy(classSizes, result->slotSizes.begin());
  });
}

} // extern "C"

} // namespace rt::heap
