// The marking work that threads share.

#ifndef GOMLIR_RUNTIME_HEAP_WORKPOOL_H
#define GOMLIR_RUNTIME_HEAP_WORKPOOL_H

#include "runtime/Base/Lock.h"
#include "runtime/Base/Types.h"

#include <atomic>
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

/// Holds jobs that their marker has no room or no time for, and detects the end
/// of marking: no job is here and every marker that joined is waiting for one.
class alignas(cacheLineSize) WorkPool {
public:
  static constexpr size_t batchSize = 255;

  /// Counts the caller as busy. False if marking has already ended.
  bool join();

  /// Adds at most `batchSize` jobs.
  void give(const ScanJob *jobs, size_t count);

  /// Waits for a batch and returns its size, or zero when marking has ended.
  size_t take(ScanJob *jobs);

  /// Whether a marker is waiting, with nothing here to take.
  bool isStarved() const {
    return waiting.load(std::memory_order_relaxed) != 0 &&
           !batches.load(std::memory_order_relaxed);
  }

private:
  struct Batch;

  /// Collections never overlap, so the lock of the current pool guards this.
  static Batch *spares;

  // The lock orders every change. The atomics let waiters watch without it.
  SpinLock lock;
  std::atomic<Batch *> batches = nullptr;
  std::atomic<unsigned> waiting = 0;
  std::atomic<bool> hasEnded = false;
  unsigned joined = 0;
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_WORKPOOL_H
