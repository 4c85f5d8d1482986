// The constants behind the allocation fast path. The compiler expands that
// path inline, so it includes this file too.

#ifndef GOMLIR_RUNTIME_HEAP_LAYOUT_H
#define GOMLIR_RUNTIME_HEAP_LAYOUT_H

#include "runtime/Base/Types.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// The slot size of each size class. These are gc's, because programs see them
/// in the capacity that `append` chooses. Class 0 stands for large objects.
inline constexpr std::array<uint16_t, 68> classSizes = {
    0,     8,     16,    24,    32,    48,    64,    80,    96,    112,
    128,   144,   160,   176,   192,   208,   224,   240,   256,   288,
    320,   352,   384,   416,   448,   480,   512,   576,   640,   704,
    768,   896,   1024,  1152,  1280,  1408,  1536,  1792,  2048,  2304,
    2688,  3072,  3200,  3456,  4096,  4864,  5376,  6144,  6528,  6784,
    6912,  8192,  9472,  9728,  10240, 10880, 12288, 13568, 14336, 16384,
    18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768};

inline constexpr size_t maxSmallSize = classSizes.back();

/// The size class for each size in words.
inline constexpr auto classOfWords = [] {
  std::array<uint8_t, maxSmallSize / wordSize + 1> table{};
  uint8_t sizeClass = 0;
  for (size_t words = 0; words < table.size(); ++words) {
    if (words * wordSize > classSizes[sizeClass])
      ++sizeClass;
    table[words] = sizeClass;
  }
  return table;
}();

/// The smallest class that holds `size` bytes, at most `maxSmallSize`.
constexpr unsigned getSizeClass(size_t size) {
  return classOfWords[(size + wordSize - 1) / wordSize];
}

/// Objects with and without pointers never share a span, so each size class
/// makes two span classes.
constexpr unsigned getSpanClass(unsigned sizeClass, bool hasPointers) {
  return sizeClass * 2 + (hasPointers ? 1 : 0);
}

inline constexpr unsigned spanClassCount = classSizes.size() * 2;

/// A slot that holds pointers has a *tag* in an array beside its span. Up to
/// this slot size the tag is a mask with a bit for each word. Above it, the tag
/// is the address of the shape, which repeats to the end of the slot.
inline constexpr size_t maxMaskedSize = 64 * wordSize;

/// The size in bytes of the tag of a slot.
constexpr size_t getTagSize(size_t slotSize) {
  constexpr size_t bytesPerTagByte = 8 * wordSize;
  if (slotSize > maxMaskedSize)
    return wordSize;
  return std::bit_ceil((slotSize + bytesPerTagByte - 1) / bytesPerTagByte);
}

/// The mask of `size` bytes, at most `maxMaskedSize`, of consecutive elements.
constexpr uint64_t repeatMask(uint64_t mask, size_t elementSize, size_t size) {
  if (size == elementSize)
    return mask;
  size_t words = size / wordSize;
  for (size_t filled = elementSize / wordSize; filled < words; filled *= 2)
    mask |= mask << filled;
  return mask & (~uint64_t(0) >> (64 - words));
}

/// Consecutive zeroed slots of one span class, which a processor hands out in
/// order. Slots and tags are both indexed from their ends, so that one counter
/// is the cursor and the limit:
///
///     if (run.next == 0) return refill();
///     tags[run.next] = tag;
///     return run.slotsEnd + run.next++ * slotSize;
///
/// ThreadState::allocator points to an array of runs, by span class.
struct Run {
  int64_t next;
  char *slotsEnd;
  char *tagsEnd;
  struct Span *span;
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_LAYOUT_H
