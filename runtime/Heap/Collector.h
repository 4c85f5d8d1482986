// The course of a collection. docs/runtime/heap.md has the design.

#ifndef GOMLIR_RUNTIME_HEAP_COLLECTOR_H
#define GOMLIR_RUNTIME_HEAP_COLLECTOR_H

#include "runtime/Heap/Statistics.h"

#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// Counts allocated bytes, after doing the share of collecting that they call
/// for. The goroutine may be on another processor afterwards.
void chargeAllocation(size_t bytes);

/// Under GODEBUG=gcstress=N, every allocation must call `chargeAllocation`.
bool isStressed();

/// From a goroutine: starts a collection, unless one is in progress.
void startCycle(Cause cause);

/// From a goroutine: takes a short turn at the collection in progress. Returns
/// false if there was nothing to do.
bool advanceCycle(Role role, uint64_t work = UINT64_MAX);

enum class Demand : uint8_t {
  /// No collection is in progress.
  None,
  /// Threads that are at work have all that is left. Each will call
  /// `announceProgress`.
  Met,
  Sweeping,
  Marking,
};

/// What `advanceCycle` would find to do.
Demand getDemand();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_COLLECTOR_H
