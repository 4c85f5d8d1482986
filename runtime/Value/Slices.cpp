// Growing slices, and copying values whose type is known only at run time.

#include "runtime/Base/Types.h"
#include "runtime/Entries.h"
#include "runtime/Heap/Allocate.h"
#include "runtime/Heap/Copy.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Panic/Panic.h"
#include "runtime/Value/Bytes.h"

#include <bit>
#include <cstring>

namespace rt {

/// gc's choice, before rounding: small slices double, and for large ones the
/// factor falls towards 1.25.
static uint64_t chooseCapacity(uint64_t length, uint64_t capacity) {
  constexpr uint64_t small = 256;
  if (length > 2 * capacity)
    return length;
  if (capacity < small)
    return 2 * capacity;
  while (capacity < length)
    capacity += (capacity + 3 * small) / 4;
  return capacity;
}

static uint64_t divide(uint64_t size, uint64_t elementSize) {
  return std::has_single_bit(elementSize)
             ? size >> std::countr_zero(elementSize)
             : size / elementSize;
}

extern "C" {

Pair<void *, int64_t> gort_grow_slice(const void *old, int64_t length,
                                      int64_t oldCapacity, int64_t added,
                                      const Type *shape) {
  size_t size = 0;
  if (length < 0 ||
      __builtin_mul_overflow(chooseCapacity(length, oldCapacity), shape->size,
                             &size) ||
      size > heap::maxAllocation)
    panicError("growslice: len out of range");
  if (size == 0)
    return {&heap::zeroBase, length};

  const uint64_t capacity =
      divide(heap::roundUpSize(size, shape->hasPointers()), shape->size);
  const size_t kept = (length - added) * shape->size;
  // The collector may look at the added elements before they are written.
  const size_t zeroFrom = shape->hasPointers() ? kept : length * shape->size;
  void *array = heap::allocateInline(capacity * shape->size, shape, zeroFrom);
  moveBytes(array, old, kept);
  return {array, static_cast<int64_t>(capacity)};
}

void gort_copy_values(const Type *shape, void *to, const void *from,
                      int64_t count) {
  heap::copyValues(shape, to, from, count);
}

void gort_clear_values(const Type *shape, void *to, int64_t count) {
  heap::clearValues(shape, to, count);
}

/// Bytes that the caller overwrites, and their capacity.
Pair<void *, int64_t> gort_make_bytes(int64_t length) {
  if (static_cast<uint64_t>(length) > heap::maxAllocation)
    panicError("makeslice: len out of range");
  size_t size = heap::roundUpSize(length, false);
  return {heap::allocateInline(size, nullptr, size),
          static_cast<int64_t>(size)};
}

#define COPY_HOOK(function, symbol)                                            \
  void function(const Type *, void *, const void *) GO_SYMBOL(symbol);         \
  void function(const Type *shape, void *to, const void *from) {               \
    heap::copyValue(shape, to, from);                                          \
  }
COPY_HOOK(runtimeCopy, "runtime.typedmemmove")
COPY_HOOK(mapsCopy, "internal/runtime/maps.typedmemmove")
COPY_HOOK(reflectCopy, "reflect.typedmemmove")
COPY_HOOK(reflectliteCopy, "internal/reflectlite.typedmemmove")
#undef COPY_HOOK

void mapsClear(const Type *, void *)
    GO_SYMBOL("internal/runtime/maps.typedmemclr");
void mapsClear(const Type *shape, void *to) { heap::clearValue(shape, to); }

void reflectClear(const Type *, void *) GO_SYMBOL("reflect.typedmemclr");
void reflectClear(const Type *shape, void *to) { heap::clearValue(shape, to); }

void reflectMove(void *, const void *, size_t) GO_SYMBOL("reflect.memmove");
void reflectMove(void *to, const void *from, size_t size) {
  moveBytes(to, from, size);
}

} // extern "C"

} // namespace rt
