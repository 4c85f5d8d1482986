// The marking of one collection, which any number of threads do in turns.

#ifndef GOMLIR_RUNTIME_HEAP_MARK_H
#define GOMLIR_RUNTIME_HEAP_MARK_H

#include "runtime/Heap/Progress.h"
#include "runtime/Heap/WorkPool.h"

#include <cstdint>

namespace rt::heap {

extern constinit WorkPool workPool;

/// What is done to each stack, besides scanning it.
struct StackCare {
  /// First zero its dead words.
  bool scrubs = false;
  /// Then free its spare segments.
  bool trims = false;
};

/// Takes the snapshot: turns the barrier on, and makes every root due to be
/// scanned. No cache has a span, and the world is stopped.
void beginMarking(StackCare care);

/// Marks until about `work` is done (see `Marker::getWork`), the clock reaches
/// `deadline`, or nothing is left to take. It runs on the system stack of a
/// thread that has a processor, so no stop of the world finds it half done.
/// `Complete` is only a guess, as the logs may lead to more.
Progress markSome(uint64_t work, int64_t deadline);

/// Marks with the help of stopped threads. The world is stopped. Returns
/// whether all is marked.
bool markStopped(uint32_t workers, int64_t deadline);

/// Whether `markSome` would find nothing, though marking goes on.
bool isMarkingElsewhere();

struct MarkTotals {
  uint64_t work;
  uint64_t stackBytes;
  uint64_t variableBytes;
};

MarkTotals getMarkTotals();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_MARK_H
