// Freeing what a collection did not mark, while the program runs.

#ifndef GOMLIR_RUNTIME_HEAP_SWEEP_H
#define GOMLIR_RUNTIME_HEAP_SWEEP_H

#include "runtime/Heap/Progress.h"
#include "runtime/Heap/Runs.h"

#include <cstdint>

namespace rt::heap {

/// What survived a collection.
struct Census {
  /// Index 0 counts the large objects.
  ClassCounts objects;
  uint64_t largeBytes;
  /// The size of the objects that hold pointers.
  uint64_t scannableBytes;
};

/// Makes the marks final. No cache has a span, and the world is stopped.
void beginSweep(bool poisonsFreedSlots);

/// Takes a few spans. Acts on the records of their dead objects, frees those
/// spans that are empty, and offers the ones with room to `takeSpan`. Exactly
/// one call in each sweep is `Complete`.
Progress sweepSome();

/// Whether any span has yet to be taken by `sweepSome`.
bool hasSweepWork();

/// Once this is false, the caller sees all that the sweep has done.
bool isSweeping();

/// Valid once the sweep is complete.
const Census &getCensus();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_SWEEP_H
