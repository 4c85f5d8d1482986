#include "runtime/Heap/Masks.h"

#include "runtime/Base/Memory.h"
#include "runtime/Reflect/Descriptors.h"
#include "runtime/Stack/Context.h"

#include <atomic>

namespace rt::heap {

/// Sets the bits of a value that starts at word `start`.
static void setBits(uint8_t *mask, size_t start, const Type &type) {
  if (!type.hasPointers())
    return;
  if (!(type.flags & Type::GCMaskOnDemand)) {
    for (size_t i = 0; i < type.ptrBytes / wordSize; ++i)
      if (type.gcData[i / 8] >> i % 8 & 1)
        mask[(start + i) / 8] |= 1 << (start + i) % 8;
  } else if (type.kind == Kind::Array) {
    const auto &array = static_cast<const ArrayType &>(type);
    for (size_t i = 0; i < array.length; ++i)
      setBits(mask, start + i * array.element->size / wordSize, *array.element);
  } else {
    for (auto &field : static_cast<const StructType &>(type).fields)
      setBits(mask, start + field.offset / wordSize, *field.type);
  }
}

const Type *getMaskedShape(const Type &type) {
  auto &cache = *reinterpret_cast<std::atomic<const Type *> *>(
      const_cast<uint8_t *>(type.gcData));
  if (const Type *shape = cache.load(std::memory_order_acquire))
    return shape;
  size_t maskBytes = alignUp(type.ptrBytes / wordSize, 64) / 8;
  auto *mask = static_cast<uint8_t *>(allocatePermanent(maskBytes, wordSize));
  onSystemStack([&] { setBits(mask, 0, type); });
  auto *shape = makePermanent<Type>();
  *shape = {.size = type.size, .ptrBytes = type.ptrBytes, .gcData = mask};
  // Threads that race make equal shapes.
  cache.store(shape, std::memory_order_release);
  return shape;
}

} // namespace rt::heap
