// The only ways in which the runtime overwrites pointers that are in the heap
// or in global variables. They move whole words, so that a racing reader never
// sees half a pointer, and they have the write barrier.

#ifndef GOMLIR_RUNTIME_HEAP_COPY_H
#define GOMLIR_RUNTIME_HEAP_COPY_H

#include "runtime/Base/Types.h"
#include "runtime/Heap/Barrier.h"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace rt::heap {

inline void prepareOverwrite(const Type *shape, void *to, size_t count) {
  if (isMarking() && shape->hasPointers()) [[unlikely]]
    logRange(to, shape->size * count);
}

template <typename T>
void storePointer(T *&slot, T *value) {
  shade(slot);
  __atomic_store_n(&slot, value, __ATOMIC_RELAXED);
}

/// Copies `count` values of `shape`. The ranges may overlap.
inline void copyValues(const Type *shape, void *to, const void *from,
                       size_t count) {
  prepareOverwrite(shape, to, count);
  std::memmove(to, from, shape->size * count);
}

/// Copies one value of `shape`, without a call if it is one or two words.
inline void copyValue(const Type *shape, void *to, const void *from) {
  prepareOverwrite(shape, to, 1);
  if (shape->size == sizeof(uint64_t))
    std::memmove(to, from, sizeof(uint64_t));
  else if (shape->size == 2 * sizeof(uint64_t))
    std::memmove(to, from, 2 * sizeof(uint64_t));
  else if (shape->size != 0)
    std::memmove(to, from, shape->size);
}

/// Zeroes `count` values of `shape`.
inline void clearValues(const Type *shape, void *to, size_t count) {
  prepareOverwrite(shape, to, count);
  std::memset(to, 0, shape->size * count);
}

/// Zeroes one value of `shape`, without a call if it is one word.
inline void clearValue(const Type *shape, void *to) {
  prepareOverwrite(shape, to, 1);
  if (shape->size == sizeof(uint64_t))
    std::memset(to, 0, sizeof(uint64_t));
  else if (shape->size != 0)
    std::memset(to, 0, shape->size);
}

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_COPY_H
