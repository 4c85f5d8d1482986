// Finding the objects that are reachable from given roots.

#ifndef GOMLIR_RUNTIME_HEAP_MARKER_H
#define GOMLIR_RUNTIME_HEAP_MARKER_H

#include "runtime/Base/Types.h"
#include "runtime/Heap/Pages.h"
#include "runtime/Heap/Runs.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/WorkPool.h"

#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// What marking found alive.
struct Census {
  /// An object that two markers race for may count twice.
  ClassCounts objects{};
  /// The size of the stacks and variables that were scanned.
  uint64_t rootBytes = 0;
  /// A measure of the effort: how many jobs were done.
  uint64_t jobs = 0;

  Census &operator+=(const Census &other);
};

/// One thread's part in marking. *Shading* a word marks the object that it
/// points into, if any, and queues that object to be scanned. Words are
/// shaded in batches, by the end of `drain` at the latest.
class Marker {
public:
  Marker(WorkPool &pool, Epoch epoch);

  void shade(uintptr_t word);

  /// Shades the pointers of a global variable.
  void scanVariable(uintptr_t address, const Type *shape);

  /// Shades every word of a range.
  void scanRange(const uintptr_t *begin, const uintptr_t *end);

  /// Shades every word of a range, and also any object that ends at one.
  void scanFrames(const uintptr_t *begin, const uintptr_t *end);

  /// Queues an object to be scanned, without marking it.
  void queueObject(Span &span, size_t index);

  /// Marks an object, without scanning it.
  void setMark(Span &span, size_t index);

  /// Does the jobs that this marker has queued, and those that they lead to.
  void drain();

  /// Does jobs, its own and other markers', until none is left anywhere.
  void finish();

  Epoch getEpoch() const { return epoch; }
  const Census &getCensus() const { return census; }

private:
  static constexpr size_t maxPending = 256;

  void addPending(uintptr_t word, size_t &count);
  void shadePending();
  void reserveJobs(size_t count);
  void push(ScanJob job);
  void shareOldest(size_t count);
  void scanMasked(uintptr_t address, uint64_t mask);
  void scanValue(uintptr_t address, const Type *shape);
  void scanElements(uintptr_t begin, uintptr_t end);

  const SpanTable table;
  const Epoch epoch;
  const Epoch liveEpoch;
  WorkPool &pool;
  size_t depth = 0;
  size_t pendingCount = 0;
  Census census;
  /// Words to shade, as offsets into the heap.
  uintptr_t pending[maxPending];
  ScanJob stack[4 * WorkPool::batchSize];
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_MARKER_H
