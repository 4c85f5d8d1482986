// The marking work that threads share.

#ifndef GOMLIR_RUNTIME_HEAP_WORKPOOL_H
#define GOMLIR_RUNTIME_HEAP_WORKPOOL_H

#include "runtime/Base/Lock.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Base/Types.h"

#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// Marked memory whose pointers have yet to be followed.
struct ScanJob {
  /// Odd for elements of an object whose tag is a shape.
  uintptr_t address;
  /// The words that hold pointers, or else where those elements end.
  uint64_t maskOrEnd;
};

/// Holds jobs that their marker has no room or no time for.
class alignas(cacheLineSize) WorkPool {
public:
  static constexpr size_t batchSize = 255;

  /// Adds at most `batchSize` jobs.
  void give(const ScanJob *jobs, size_t count);

  /// Takes at most `batchSize` jobs, and returns how many.
  size_t take(ScanJob *jobs);

  /// Exact if the world is stopped, and otherwise a hint.
  bool isEmpty() const { return !batches; }

private:
  struct Batch;

  SpinLock lock;
  Relaxed<Batch *> batches;
  Batch *spares = nullptr;
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_WORKPOOL_H
