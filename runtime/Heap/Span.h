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
/// found it alive, or zero, so that marks never need clearing.
using Epoch = uint8_t;

/// The epoch of the last complete collection.
Epoch getLiveEpoch();

/// A span lies outside the heap, followed by a mark for each slot, at least one
/// spare mark that stays zero, and the tags. A mark is a byte, so that markers
/// need no atomic read-modify-write; two that race just scan an object twice.
///
/// A slot is in use if the last collection marked it, or if the allocator has
/// passed it since. That makes sweeping lazy, with nothing left to finish when
/// the next collection starts.
struct alignas(cacheLineSize) Span {
  uintptr_t base;
  /// For a large object, which has a span to itself, its size.
  size_t slotSize;
  /// If the slots hold no pointers, these are the marks, and mean nothing.
  char *tags;
  /// The next span that may have free slots, or the next spare one.
  Span *next;
  /// Finalizers, cleanups and weak handles, by falling address.
  Special *specials;
  /// 2^32 / slotSize, rounded up; zero for a large object.
  uint32_t reciprocal;
  uint32_t pageCount;
  uint16_t slotCount;
  /// How many slots the allocator has passed since the last collection.
  uint16_t passedCount;
  /// How many slots were free when a cache took the span.
  uint16_t freeCount;
  uint8_t spanClass;
  uint8_t tagShift;
  /// The last collection that marked any slot.
  Epoch markedEpoch;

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

/// Whether the collector follows the word at `address`, which is in `span`.
bool holdsPointer(const Span &span, uintptr_t address);

/// Slots [begin, end) of a span.
struct SlotRange {
  size_t begin;
  size_t end;
};

/// The first run of slots, at or after `from`, that the last collection did not
/// mark. It is empty if there is none.
SlotRange findFreeSlots(Span &span, size_t from);

/// Returns a span of small objects for the caller alone, until the next
/// collection. It has free slots, and they are zeroed.
Span *takeSpan(unsigned spanClass);

/// Makes a span whose one slot is in use, and is zeroed from byte `zeroFrom`.
/// `shape` is null if it has no pointers.
Span *makeLargeSpan(size_t size, const Type *shape, size_t zeroFrom);

/// Returns the epoch for a new collection. The world is stopped.
Epoch beginEpoch();

/// Ends the collection `epoch`: frees the spans that it did not mark and offers
/// the others to `takeSpan`. No cache has a span, and the world is stopped.
/// Returns the size of the large objects that survived.
size_t sweepSpans(Epoch epoch, bool poisonFreeSlots);

/// The memory that has been taken for spans with their marks and tags.
size_t getSpanMetadataBytes();

/// Visits each span in order of address. `visit` may free it.
template <typename Visit>
void forEachSpan(Visit visit) {
  SpanTable table = getSpanTable();
  for (size_t page = 0; page < table.size / pageSize;) {
    Span *span = table.entries[page];
    page += span ? span->pageCount : 1;
    if (span)
      visit(*span);
  }
}

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_SPAN_H
