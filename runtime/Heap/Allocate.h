// The allocation fast path, for the parts of the runtime that inline it.

#ifndef GOMLIR_RUNTIME_HEAP_ALLOCATE_H
#define GOMLIR_RUNTIME_HEAP_ALLOCATE_H

#include "runtime/Base/Types.h"
#include "runtime/Heap/Cache.h"
#include "runtime/Heap/Runs.h"
#include "runtime/Stack/Context.h"

namespace rt::heap {

/// The address of every object of size zero.
extern uint64_t zeroBase GO_SYMBOL("runtime.zerobase");

inline Cache &getCache() {
  return *loadThreadState<Cache *, GORT_THREAD_ALLOCATOR>();
}

/// Serves any request that `allocateInline` does.
void *allocateSlowly(size_t size, const Type *shape, size_t zeroFrom);

/// Like `allocate`, for a caller that overwrites the first `zeroFrom` bytes.
[[gnu::always_inline]] inline void *
allocateInline(size_t size, const Type *shape, size_t zeroFrom) {
  if (size - 1 < maxSmallSize) [[likely]] {
    const unsigned sizeClass = getSizeClass(size);
    if (!shape || !shape->hasPointers()) {
      Run &run = getCache().runs[getSpanClass(sizeClass, false)];
      if (run.next != 0) [[likely]]
        return takeSlot(run, classSizes[sizeClass]);
    } else if (!(shape->flags & Type::GCMaskOnDemand)) [[likely]] {
      Run &run = getCache().runs[getSpanClass(sizeClass, true)];
      if (run.next != 0) [[likely]]
        return takeSlot(run, classSizes[sizeClass], size, shape);
    }
  }
  return allocateSlowly(size, shape, zeroFrom);
}

/// The size that gc's allocator would give for a request, which programs see as
/// the capacity of a slice.
inline size_t roundUpSize(size_t size, bool hasPointers) {
  constexpr size_t gcPageSize = 8192;
  if (size > maxSmallSize - wordSize)
    return alignUp(size, gcPageSize);
  size_t header = hasPointers && size > maxMaskedSize ? wordSize : 0;
  return classSizes[getSizeClass(size + header)] - header;
}

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_ALLOCATE_H
