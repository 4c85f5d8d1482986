#include "runtime/Heap/Statistics.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Environment.h"
#include "runtime/Base/Print.h"
#include "runtime/Heap/Pacer.h"
#include "runtime/Heap/Samples.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/Sweep.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Statistics.h"
#include "runtime/Stack/Segments.h"

#include <algorithm>
#include <array>
#include <atomic>

namespace rt::heap {
namespace {

/// Nanoseconds, by `Role`.
using RoleTimes = std::array<uint64_t, 3>;

/// The collections that have finished.
struct History {
  uint64_t cycles;
  uint64_t forcedCycles;
  uint64_t pauseTotal;
  /// The stops of recent cycles and their ends, by cycle modulo the size.
  std::array<uint64_t, 256> pauses;
  std::array<uint64_t, 256> pauseEnds;
  AllocationCounts frees;
  RoleTimes markTimes;
  uint64_t scannedHeapBytes;
  uint64_t scannedStackBytes;
  uint64_t scannedVariableBytes;
};

History history;
int64_t startTime;
bool isTraced;

// These order nothing. The first is for the collection in progress.
std::array<std::atomic<uint64_t>, 3> markTimes, releaseTimes;

} // namespace

/// The layout is shared with memstats.go.
struct Statistics {
  History history;
  AllocationCounts allocations;
  ClassCounts slotSizes;
  int64_t percent;
  int64_t memoryLimit;
  uint64_t liveBytes;
  uint64_t goal;
  PageCounts pages;
  uint64_t metadataBytes;
  uint64_t cacheBytes;
  uint64_t profileBytes;
  uint64_t stackBytesInUse;
  uint64_t stackBytesMapped;
  uint64_t firstSegmentBytes;
  /// The pauses, times the processors that they held up.
  int64_t pauseTime;
  RoleTimes releaseTimes;
  double timeFraction;
};

void initializeStatistics() {
  startTime = nanotime();
  isTraced = debugSetting("gctrace") > 0;
}

void addMarkTime(Role role, int64_t nanoseconds) {
  markTimes[size_t(role)].fetch_add(nanoseconds, std::memory_order_relaxed);
}

void addReleaseTime(Role role, int64_t nanoseconds) {
  releaseTimes[size_t(role)].fetch_add(nanoseconds, std::memory_order_relaxed);
}

/// The share of the processors' time that collections have taken from the
/// program.
static double getTimeFraction() {
  const uint64_t taken = takeIdleCensus().pauseTime +
                         history.markTimes[size_t(Role::Assist)] +
                         history.markTimes[size_t(Role::Dedicated)];
  return double(taken) / double(nanotime() - startTime + 1) / processorCount();
}

/// Prints `count` decimals of a number of thousandths.
static void printThousandths(uint64_t thousandths, unsigned count) {
  print(thousandths / 1000, count ? "." : "");
  for (uint64_t unit = 100; count != 0; unit /= 10, --count)
    print(thousandths / unit % 10);
}

/// Prints milliseconds as gc does: two digits, or all that are whole.
static void printDuration(uint64_t nanoseconds, const char *suffix) {
  const uint64_t micros = nanoseconds / microsecond;
  printThousandths(micros, micros == 0 || micros >= 10'000 ? 0
                           : micros >= 1000                ? 1
                           : micros >= 100                 ? 2
                                                           : 3);
  print(suffix);
}

static void trace(const Cycle &cycle, const RoleTimes &times, uint64_t live) {
  const uint64_t processors = processorCount();
  lockPrinting();
  print("gc ", history.cycles, " @");
  printThousandths((cycle.start - startTime) / millisecond, 3);
  print("s ", uint64_t(100 * getTimeFraction()), "%: ");
  printDuration(cycle.firstPause, "+");
  printDuration(
      cycle.markEnd - cycle.start - cycle.firstPause - cycle.laterPauses, "+");
  printDuration(cycle.laterPauses, " ms clock, ");
  printDuration(cycle.firstPause * processors, "+");
  printDuration(times[size_t(Role::Assist)], "/");
  printDuration(times[size_t(Role::Dedicated)], "/");
  printDuration(times[size_t(Role::Idle)], "+");
  printDuration(cycle.laterPauses * processors, " ms cpu, ");
  print(cycle.bytesAtStart >> 20, "->", cycle.bytesAtEnd >> 20, "->",
        live >> 20, " MB, ", cycle.goal >> 20, " MB goal, ",
        cycle.marked.stackBytes >> 20, " MB stacks, ",
        cycle.marked.variableBytes >> 20, " MB globals, ", processors, " P",
        cycle.cause == Cause::Request ? " (forced)\n" : "\n");
  unlockPrinting();
}

void recordCycle(const Cycle &cycle, const Census &census, const Pacer &pacer) {
  for (size_t i = 0; i < census.objects.size(); ++i)
    history.frees.objects[i] = cycle.allocations.objects[i] - census.objects[i];
  history.frees.largeBytes = cycle.allocations.largeBytes - census.largeBytes;
  history.scannedHeapBytes = census.scannableBytes;
  history.scannedStackBytes = cycle.marked.stackBytes;
  history.scannedVariableBytes = cycle.marked.variableBytes;

  const int64_t pause = cycle.firstPause + cycle.laterPauses;
  const size_t index = history.cycles++ % history.pauses.size();
  history.forcedCycles += cycle.cause == Cause::Request;
  history.pauses[index] = pause;
  history.pauseEnds[index] = wallTime() - (nanotime() - cycle.markEnd);
  history.pauseTotal += pause;
  RoleTimes times;
  for (size_t role = 0; role < times.size(); ++role) {
    times[role] = markTimes[role].exchange(0, std::memory_order_relaxed);
    history.markTimes[role] += times[role];
  }

  if (isTraced && cycle.cause == Cause::Period)
    print("GC forced\n");
  if (isTraced)
    trace(cycle, times, pacer.liveBytes);
}

void readStatistics(Statistics &result, const Pacer &pacer) {
  result = {.history = history,
            .allocations = countAllocations(),
            .percent = pacer.percent,
            .memoryLimit = pacer.memoryLimit,
            .liveBytes = pacer.liveBytes,
            .goal = pacer.getGoal(),
            .pages = getPageCounts(),
            .metadataBytes = getSpanMetadataBytes(),
            .cacheBytes = processorCount() * sizeof(Cache),
            .profileBytes = getProfileBytes(),
            .stackBytesInUse = stackBytesInUse(),
            .stackBytesMapped = stackBytesMapped(),
            .firstSegmentBytes = firstSegmentSize(),
            .pauseTime = takeIdleCensus().pauseTime,
            .timeFraction = getTimeFraction()};
  std::ranges::copy(classSizes, result.slotSizes.begin());
  std::ranges::copy(releaseTimes, result.releaseTimes.begin());
}

} // namespace rt::heap
