// Spans: runs of pages that are cut into slots of one size.

#ifndef GOMLIR_RUNTIME_HEAP_SPAN_H
#define GOMLIR_RUNTIME_HEAP_SPAN_H

#include "runtime/Base/Types.h"
#include "runtime/Heap/Layout.h"
#include "runtime/Heap/Pages.h"

#include <cstdint>
#include <cstring>

namespace rt::heap {

struct Special;

/// Names a collection. A slot's mark is the epoch of the last collection that
/// found it alive, or zero, so that marks seldom need clearing. Epochs count
/// from 1 to `lastEpoch`, and round again.
using Epoch = uint8_t;
inline constexpr Epoch lastEpoch = 254;

/// The epoch of the last collection whose marking has ended.
Epoch getLiveEpoch();

/// That of the next, which may be marking.
inline Epoch getMarkEpoch() { return getLiveEpoch() % lastEpoch + 1; }

// Marks are relaxed. Markers that race write the same value, the allocator
// treats the old and the new one alike, and a stop comes before the sweep.
inline Epoch loadMark(const Epoch &mark) {
  return __atomic_load_n(&mark, __ATOMIC_RELAXED);
}
inline void storeMark(Epoch &mark, Epoch epoch) {
  __atomic_store_n(&mark, epoch, __ATOMIC_RELAXED);
}

/// A span lies outside the heap, followed by a mark for each slot, at least one
/// spare mark that stays zero, and the tags. A mark is a byte, so that markers
/// need no atomic read-modify-write; two that race just scan an object twice.
///
/// A slot is in use if the last collection marked it, or if the allocator has
/// passed it since. So sweeping frees no single slot. While a collection marks,
/// the allocator marks the slots instead of passing them: to markers they then
/// look either free or done, and none ever reads a new object.
struct alignas(cacheLineSize) Span {
  uintptr_t base;
  /// For a large object, which has a span to itself, its size.
  size_t slotSize;
  /// If the slots hold no pointers, these are the marks, and mean nothing.
  char *tags;
  /// The next span that has free slots, or the next spare one.
  Span *next;
  /// Finalizers, cleanups and weak handles, by falling address.
  Special *specials;
  /// 2^32 / slotSize, rounded up; zero for a large object.
  uint32_t reciprocal;
  uint32_t pageCount;
  uint16_t slotCount;
  /// How many slots the allocator has passed since the last collection.
  uint16_t passedCount;
  /// Where its run ends.
  uint16_t cursor;
  /// How many slots were free when it was made or swept.
  uint16_t freeCount;
  uint8_t spanClass;
  uint8_t tagShift;
  /// The last collection that marked any slot.
  Epoch markedEpoch;
  /// The live epoch when it was made or swept.
  Epoch sweptEpoch;

  bool isLarge() const { return spanClass < getSpanClass(1, false); }
  bool hasPointers() const { return spanClass % 2; }
  Epoch *getMarks() { return reinterpret_cast<Epoch *>(this + 1); }

  /// `slotCount` for an address past the last slot.
  size_t getIndex(uintptr_t address) const {
    return (address - base) * reciprocal >> 32;
  }
  uintptr_t getSlot(size_t index) const { return base + index * slotSize; }

  bool isInUse(size_t index, Epoch liveEpoch) {
    return index < passedCount || getMarks()[index] == liveEpoch;
  }

  uint64_t getTag(size_t index) const {
    uint64_t bytes;
    std::memcpy(&bytes, tags + (index << tagShift), sizeof bytes);
    return bytes & (~uint64_t(0) >> (64 - (8 << tagShift)));
  }
};
static_assert(sizeof(Span) == cacheLineSize);

/// Visits each span, in the order of their addresses. The world is stopped.
template <typename Visit>
void forEachSpan(Visit &&visit) {
  const SpanTable table = getSpanTable();
  for (size_t page = 0; page < table.size / pageSize;) {
    Span *span = table.getSpan(page);
    page += span ? span->pageCount : 1;
    if (span)
      visit(*span);
  }
}

inline constexpr uint64_t everyByte = 0x0101010101010101;

/// Eight marks, from a multiple of eight on.
inline uint64_t loadMarks(Span &span, size_t index) {
  return __atomic_load_n(reinterpret_cast<uint64_t *>(span.getMarks() + index),
                         __ATOMIC_RELAXED);
}

/// The highest bit of each of eight marks that equals `epoch`.
inline uint64_t matchMarks(uint64_t marks, Epoch epoch) {
  constexpr uint64_t lowBits = everyByte * 0x7f;
  const uint64_t differences = marks ^ everyByte * epoch;
  return ~(((differences & lowBits) + lowBits) | differences | lowBits);
}

/// Whether the collector follows the word at `address`, which is in `span`.
bool holdsPointer(const Span &span, uintptr_t address);

/// Slots [begin, end) of a span.
struct SlotRange {
  size_t begin;
  size_t end;
};

/// The first run of slots, at or after `from`, that neither the last collection
/// nor the one in progress has marked. It is empty if there is none.
SlotRange findFreeSlots(Span &span, size_t from);

/// Returns a span of small objects for the caller alone, until the next
/// collection. It has free slots, and they are zeroed.
Span *takeSpan(unsigned spanClass);

/// Makes a span whose one slot is in use, and says whether that is zeroed.
/// `shape` is null if it has no pointers.
Span *makeLargeSpan(size_t size, const Type *shape, bool &isZeroed);

/// Makes the epoch that was marking the live one, and withdraws every span that
/// was offered. The world is stopped.
void advanceEpoch();

/// For the sweep: makes a span available to `takeSpan`, or frees it.
void offerSpan(Span &span);
void freeSpan(Span &span);

/// The memory that has been taken for spans with their marks and tags.
size_t getSpanMetadataBytes();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_SPAN_H
