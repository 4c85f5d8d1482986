// Taking slots from a cache's runs, and filling them again.

#ifndef GOMLIR_RUNTIME_HEAP_RUNS_H
#define GOMLIR_RUNTIME_HEAP_RUNS_H

#include "runtime/Base/Types.h"
#include "runtime/Heap/Cache.h"
#include "runtime/Heap/Layout.h"

#include <array>
#include <cstdint>
#include <cstring>

namespace rt::heap {

/// One word of a shape's pointer mask.
inline uint64_t loadMask(const Type *shape, size_t index = 0) {
  uint64_t mask;
  std::memcpy(&mask, shape->gcData + index * sizeof mask, sizeof mask);
  return mask;
}

/// Takes the next slot of a run of objects without pointers.
inline void *takeSlot(Run &run, size_t slotSize) {
  return run.slotsEnd + run.next++ * static_cast<int64_t>(slotSize);
}

/// Takes the next slot of a run of objects with pointers, for `size` bytes.
inline void *takeSlot(Run &run, size_t slotSize, size_t size,
                      const Type *shape) {
  uint64_t tag = slotSize <= maxMaskedSize
                     ? repeatMask(loadMask(shape), shape->size, size)
                     : reinterpret_cast<uint64_t>(shape);
  if (slotSize <= 8 * wordSize)
    reinterpret_cast<uint8_t *>(run.tagsEnd)[run.next] = tag;
  else if (slotSize <= 16 * wordSize)
    reinterpret_cast<uint16_t *>(run.tagsEnd)[run.next] = tag;
  else if (slotSize <= 32 * wordSize)
    reinterpret_cast<uint32_t *>(run.tagsEnd)[run.next] = tag;
  else
    reinterpret_cast<uint64_t *>(run.tagsEnd)[run.next] = tag;
  return takeSlot(run, slotSize);
}

/// Moves an empty run to the next free slots of its span, if there are any.
bool advanceRun(Cache &cache, unsigned spanClass);

/// Takes its span from a run that cannot advance. Returns how many bytes were
/// allocated from it: counting late keeps idle runs from causing collections.
size_t retireRun(Cache &cache, unsigned spanClass);

/// Gives a run without a span another.
void refillRun(Cache &cache, unsigned spanClass);

/// Puts back all but the next `count` slots of a run, so that the allocation
/// after those reaches the slow path.
void shortenRun(Cache &cache, unsigned spanClass, uint64_t count);

// For these two, the world is stopped.

/// Takes every cache's spans away.
void flushCaches();
/// Empties every run, and resets `Cache::nextSample`.
void forgetSampleDistances();

/// A number for each size class.
using ClassCounts = std::array<uint64_t, classSizes.size()>;

struct AllocationCounts {
  /// Index 0 counts the large objects.
  ClassCounts objects;
  uint64_t largeBytes;
};

void countLargeAllocation(size_t bytes);

/// All that has ever been allocated. The world is stopped.
AllocationCounts countAllocations();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_RUNS_H
