#include "runtime/Heap/Allocate.h"

#include "runtime/Entries.h"
#include "runtime/Heap/Collector.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Heap/Masks.h"
#include "runtime/Heap/Span.h"

namespace rt::heap {

uint64_t zeroBase;

static void *allocateLarge(size_t size, const Type *shape, size_t zeroFrom) {
  const size_t bytes = alignUp(size, pageSize);
  // A dead object of this size is likely, and its pages can serve again.
  collectIfDue(bytes);
  countLargeAllocation(bytes);
  Span *span = nullptr;
  onSystemStack([&] { span = makeLargeSpan(size, shape, zeroFrom); });
  return reinterpret_cast<void *>(span->base);
}

/// Gives a run of the running processor, whichever that now is, free slots.
static Run &refill(unsigned spanClass) {
  if (isStressed() || !advanceRun(getCache(), spanClass)) {
    collectIfDue(0);
    onSystemStack([&] {
      Cache &cache = getCache();
      if (cache.runs[spanClass].next == 0 && !advanceRun(cache, spanClass))
        countSmallAllocations(refillRun(cache, spanClass));
      if (isStressed())
        shortenRun(cache, spanClass);
    });
  }
  return getCache().runs[spanClass];
}

void *allocateSlowly(size_t size, const Type *shape, size_t zeroFrom) {
  if (size == 0)
    return &zeroBase;
  if (shape && !shape->hasPointers())
    shape = nullptr;
  if (shape && shape->flags & Type::GCMaskOnDemand)
    return allocateInline(size, getMaskedShape(*shape), zeroFrom);
  if (size > maxSmallSize)
    return allocateLarge(size, shape, zeroFrom);
  const unsigned sizeClass = getSizeClass(size);
  Run &run = refill(getSpanClass(sizeClass, shape));
  return shape ? takeSlot(run, classSizes[sizeClass], size, shape)
               : takeSlot(run, classSizes[sizeClass]);
}

void *allocate(size_t size, const Type *shape) {
  return allocateInline(size, shape, 0);
}

extern "C" void *gort_new(int64_t size, const Type *shape) {
  return allocateInline(size, shape, 0);
}

/// The same, for Go code, which cannot restate what the compiler knows of it.
extern "C" void *gort_allocate(int64_t size, const Type *shape)
    __attribute__((alias("gort_new")));

} // namespace rt::heap
