#include "runtime/Heap/Allocate.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Sanitizers.h"
#include "runtime/Entries.h"
#include "runtime/Heap/Collector.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Heap/Masks.h"
#include "runtime/Heap/Samples.h"
#include "runtime/Heap/Span.h"

#include <algorithm>

namespace rt::heap {

uint64_t zeroBase;

/// Calls `honourPreemption`, for which the allocator leaves too little stack.
void offerToYield() GO_SYMBOL("runtime.offerToYield");

extern "C" void gort_offer_to_yield() { honourPreemption(); }

[[gnu::noinline]] static void *allocateLarge(size_t size, const Type *shape,
                                             size_t zeroFrom) {
  const size_t bytes = alignUp(size, pageSize);
  // A dead object of this size is likely, and its pages can serve again.
  chargeAllocation(bytes);
  noticeSampleRate();
  countLargeAllocation(bytes);
  // In memory, where the collector finds it whatever becomes of the loop below.
  char *volatile object = nullptr;
  bool isZeroed = false;
  onSystemStack([&] {
    object =
        reinterpret_cast<char *>(makeLargeSpan(size, shape, isZeroed)->base);
    if (drawSampleDistance(bytes) == 1)
      addSample(object, bytes);
  });
  // A marker may see the old contents. At worst they keep some garbage.
  constexpr size_t step = 256 << 10;
  for (size_t offset = zeroFrom; !isZeroed && offset < size; offset += step) {
    if (offset != zeroFrom)
      offerToYield();
    std::memset(object + offset, 0, std::min(step, size - offset));
  }
  return object;
}

/// Gives a run of the running processor, whichever that then is, free slots.
[[gnu::noinline]] static void refill(unsigned spanClass) {
  Cache &old = getCache();
  chargeAllocation(advanceRun(old, spanClass) ? 0 : retireRun(old, spanClass));
  noticeSampleRate();
  onSystemStack([&] {
    Cache &cache = getCache();
    if (cache.runs[spanClass].next == 0 && !advanceRun(cache, spanClass))
      refillRun(cache, spanClass);
    if (isStressed() || host.hasSanitizer)
      shortenRun(cache, spanClass, 1);
  });
}

/// Records the run's next object if the memory profile is due to, and ends the
/// run before the sample after that.
[[gnu::noinline]] static void sampleRun(Cache &cache, unsigned spanClass) {
  const Run &run = cache.runs[spanClass];
  const size_t size = classSizes[spanClass / 2];
  const uint64_t allocated = cache.slotsTaken[spanClass] + run.next;
  uint64_t &next = cache.nextSample[spanClass];
  if (next == 0)
    next = allocated + drawSampleDistance(size);
  if (next <= allocated + 1) {
    addSample(run.slotsEnd + run.next * static_cast<int64_t>(size), size);
    next = allocated + 1 + drawSampleDistance(size);
  }
  shortenRun(cache, spanClass, next - allocated - 1);
}

/// Leaves a redzone behind the object, and the run empty, so that the next
/// object comes this way too.
[[gnu::noinline]] static void *allocateForSanitizer(size_t size,
                                                    const Type *shape) {
  const bool checksBounds = &__asan_poison_memory_region != nullptr;
  size_t room =
      size + (checksBounds ? std::clamp<size_t>(size / 4, 32, 2048) : 0);
  char *object = nullptr;
  if (room > maxSmallSize) {
    object = static_cast<char *>(allocateLarge(room, shape, 0));
  } else {
    const unsigned spanClass = getSpanClass(getSizeClass(room), shape);
    room = classSizes[spanClass / 2];
    if (isStressed() || !advanceRun(getCache(), spanClass))
      refill(spanClass);
    shortenRun(getCache(), spanClass, 1);
    Run &run = getCache().runs[spanClass];
    object = static_cast<char *>(shape ? takeSlot(run, room, size, shape)
                                       : takeSlot(run, room));
  }
  if (checksBounds)
    __asan_poison_memory_region(object + size, (room & -wordSize) - size);
  declareInitialized(object, room);
  return object;
}

void *allocateSlowly(size_t size, const Type *shape, size_t zeroFrom) {
  if (size == 0)
    return &zeroBase;
  if (shape && !shape->hasPointers())
    shape = nullptr;
  if (shape && shape->flags & Type::GCMaskOnDemand)
    return allocateInline(size, getMaskedShape(*shape), zeroFrom);
  if (host.hasSanitizer) [[unlikely]]
    return allocateForSanitizer(size, shape);
  if (size > maxSmallSize)
    return allocateLarge(size, shape, zeroFrom);
  const unsigned sizeClass = getSizeClass(size);
  const unsigned spanClass = getSpanClass(sizeClass, shape);
  if (isStressed() || !advanceRun(getCache(), spanClass))
    refill(spanClass);
  Cache &cache = getCache();
  if (cache.slotsTaken[spanClass] >= cache.nextSample[spanClass]) [[unlikely]]
    sampleRun(cache, spanClass);
  Run &run = cache.runs[spanClass];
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
