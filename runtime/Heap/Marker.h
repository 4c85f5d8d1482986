// Finding the objects that are reachable from given roots.

#ifndef GOMLIR_RUNTIME_HEAP_MARKER_H
#define GOMLIR_RUNTIME_HEAP_MARKER_H

#include "runtime/Base/Types.h"
#include "runtime/Heap/Pages.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/WorkPool.h"

#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// One thread's part in marking. *Shading* a word marks the object that it
/// points into, if any, and queues that object to be scanned. Words are
/// shaded in batches, by the end of `flush` at the latest.
class Marker {
public:
  explicit Marker(WorkPool &pool);

  void shade(uintptr_t word);

  /// Shades the pointers of one value, or queues that if it is large.
  void scanValue(uintptr_t address, const Type *shape);

  /// Shades every word of a range.
  void scanRange(const uintptr_t *begin, const uintptr_t *end);

  /// Does so for a part of a stack, which the statistics count.
  void scanFrames(const uintptr_t *begin, const uintptr_t *end);

  /// Queues an object to be scanned, without marking it.
  void queueObject(Span &span, size_t index);

  /// Does the jobs that this marker has queued, and those that they lead to,
  /// until `getWork` reaches `limit`. Returns whether any are left.
  bool drain(uint64_t limit);

  /// Takes jobs from the pool, after `drain` has left none. Fails if it is
  /// empty.
  bool refill();

  /// Leaves all its jobs to the pool.
  void flush();

  /// A measure of the effort so far: about one unit for each job, and one for
  /// each pointer that was followed.
  uint64_t getWork() const { return work; }
  void addWork(uint64_t units) { work += units; }

  uint64_t getStackBytes() const { return stackBytes; }

private:
  static constexpr size_t maxPending = 256;

  void addPending(uintptr_t word, size_t &count);
  void shadePending();
  void reserveJobs(size_t count);
  void push(ScanJob job);
  void shareOldest(size_t count);
  void scanMasked(uintptr_t address, uint64_t mask);
  void scanElements(uintptr_t begin, uintptr_t end);

  const SpanTable table;
  const Epoch epoch;
  const Epoch liveEpoch;
  WorkPool &pool;
  size_t depth = 0;
  size_t pendingCount = 0;
  uint64_t work = 0;
  uint64_t stackBytes = 0;
  /// Words to shade, as offsets into the heap.
  uintptr_t pending[maxPending];
  ScanJob stack[4 * WorkPool::batchSize];
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_MARKER_H
