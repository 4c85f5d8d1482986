// The record of the collections, for ReadMemStats, metrics and gctrace.

#ifndef GOMLIR_RUNTIME_HEAP_STATISTICS_H
#define GOMLIR_RUNTIME_HEAP_STATISTICS_H

#include "runtime/Heap/Mark.h"
#include "runtime/Heap/Runs.h"

#include <cstdint>

namespace rt::heap {

struct Census;
struct Pacer;
struct Statistics;

enum class Cause : uint8_t { Growth, Period, Request };

/// Who does some of the work: a goroutine of the program's, or a worker that
/// keeps one waiting, or a worker that does not.
enum class Role : uint8_t { Assist, Dedicated, Idle };

/// One collection.
struct Cycle {
  Cause cause;
  bool trimsStacks;
  int64_t start;
  int64_t markEnd;
  int64_t firstPause;
  int64_t laterPauses;
  /// The size of all objects, when marking began and when it ended.
  uint64_t bytesAtStart;
  uint64_t bytesAtEnd;
  uint64_t goal;
  MarkTotals marked;
  /// All that had ever been allocated when marking ended.
  AllocationCounts allocations;
};

void initializeStatistics();

void addMarkTime(Role role, int64_t nanoseconds);
void addReleaseTime(Role role, int64_t nanoseconds);

/// For the thread that completed the sweep, once the pacer is up to date.
void recordCycle(const Cycle &cycle, const Census &census, const Pacer &pacer);

/// The world is stopped.
void readStatistics(Statistics &result, const Pacer &pacer);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_STATISTICS_H
