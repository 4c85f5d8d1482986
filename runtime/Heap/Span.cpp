#include "runtime/Heap/Span.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Heap/Barrier.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

namespace rt::heap {
namespace {

/// The pages in a span of each size class: the fewest, from two, that waste at
/// most a sixteenth.
constexpr auto classPages = [] {
  std::array<uint8_t, classSizes.size()> table{};
  for (size_t i = 1; i < table.size(); ++i) {
    size_t bytes = 2 * pageSize;
    while (bytes % classSizes[i] > bytes / 16)
      bytes += pageSize;
    table[i] = bytes / pageSize;
  }
  return table;
}();
static_assert(std::ranges::max(classPages) * pageSize * maxSmallSize <=
                  uint64_t(1) << 32,
              "division by a reciprocal must be exact");

struct alignas(cacheLineSize) SpanLists {
  SpinLock lock;
  /// The queue of swept spans with free slots.
  Span *firstOffered = nullptr;
  Span *lastOffered = nullptr;
  Span *spares = nullptr;
};

std::array<SpanLists, spanClassCount> lists;
std::atomic<size_t> metadataBytes;
Epoch liveEpoch = 1;

} // namespace

Epoch getLiveEpoch() { return liveEpoch; }

size_t getSpanMetadataBytes() {
  return metadataBytes.load(std::memory_order_relaxed);
}

bool holdsPointer(const Span &span, uintptr_t address) {
  if (!span.hasPointers())
    return false;
  size_t index = span.getIndex(address);
  size_t word = (address - span.getSlot(index)) / wordSize;
  uint64_t tag = span.getTag(index);
  if (span.slotSize <= maxMaskedSize)
    return tag >> word & 1;
  const auto *shape = reinterpret_cast<const Type *>(tag);
  word %= shape->size / wordSize;
  return word * wordSize < shape->ptrBytes &&
         shape->gcData[word / 8] >> word % 8 & 1;
}

/// The first slot at or after `from` that is, or is not, marked.
template <bool isMarked>
static size_t findSlot(Span &span, size_t from) {
  constexpr uint64_t highBits = everyByte << 7;
  const Epoch markEpoch = getMarkEpoch();
  uint64_t wanted = highBits << from % wordSize * 8;
  for (size_t index = from - from % wordSize; index < span.slotCount;
       index += wordSize, wanted = highBits) {
    uint64_t marks = loadMarks(span, index);
    marks = matchMarks(marks, liveEpoch) | matchMarks(marks, markEpoch);
    if (uint64_t found = (isMarked ? marks : ~marks) & wanted)
      return std::min<size_t>(index + std::countr_zero(found) / 8,
                              span.slotCount);
  }
  return span.slotCount;
}

SlotRange findFreeSlots(Span &span, size_t from) {
  if (span.freeCount == span.slotCount)
    return {from, span.slotCount};
  size_t begin = findSlot<false>(span, from);
  return {begin, findSlot<true>(span, begin)};
}

/// Markers read spans at random, so those of a large heap get huge pages.
static void *allocateMetadata(size_t size) {
  if (metadataBytes.fetch_add(size, std::memory_order_relaxed) < hugePageSize)
    return allocatePermanent(size, alignof(Span));
  static Mutex lock;
  static uintptr_t cursor;
  static uintptr_t limit;
  LockGuard guard(lock);
  if (cursor + size > limit) {
    constexpr size_t chunkSize = 8 * hugePageSize;
    auto chunk = reinterpret_cast<uintptr_t>(mapPages(chunkSize));
    systemCall(SYS_madvise, chunk, chunkSize, MADV_HUGEPAGE);
    cursor = alignUp(chunk, hugePageSize);
    limit = chunk + chunkSize;
  }
  return reinterpret_cast<void *>(std::exchange(cursor, cursor + size));
}

/// Makes a span with no slot in use. Its pages may need zeroing.
static Span *makeSpan(unsigned spanClass, size_t slotSize, size_t pageCount,
                      bool &isZeroed) {
  const bool isLarge = spanClass / 2 == 0;
  const size_t slotCount = isLarge ? 1 : pageCount * pageSize / slotSize;
  const size_t tagSize = spanClass % 2 ? getTagSize(slotSize) : 0;
  // Marks and tags are read a word at a time.
  const size_t markBytes = alignUp(slotCount + wordSize, wordSize);
  const size_t tagBytes = slotCount * tagSize + wordSize;

  SpanLists &list = lists[spanClass];
  list.lock.lock();
  Span *span = list.spares;
  if (span)
    list.spares = span->next;
  list.lock.unlock();
  if (span) {
    std::memset(span->getMarks(), 0, slotCount);
  } else {
    size_t size = alignUp(sizeof(Span) + markBytes + tagBytes, alignof(Span));
    span = static_cast<Span *>(allocateMetadata(size));
  }

  PageRange pages = allocatePages(pageCount);
  isZeroed = pages.isZeroed;
  *span = {
      .base = pages.base,
      .slotSize = slotSize,
      .tags = reinterpret_cast<char *>(span + 1) + (tagSize ? markBytes : 0),
      .reciprocal = isLarge ? 0 : ~uint32_t(0) / uint32_t(slotSize) + 1,
      .pageCount = static_cast<uint32_t>(pageCount),
      .slotCount = static_cast<uint16_t>(slotCount),
      .freeCount = static_cast<uint16_t>(slotCount),
      .spanClass = static_cast<uint8_t>(spanClass),
      .tagShift = static_cast<uint8_t>(tagSize ? std::countr_zero(tagSize) : 0),
      .sweptEpoch = liveEpoch};
  assignPages(pages.base, pageCount, span);
  return span;
}

static void zeroSlots(Span &span, SlotRange slots) {
  std::memset(reinterpret_cast<void *>(span.getSlot(slots.begin)), 0,
              (slots.end - slots.begin) * span.slotSize);
}

static Span *takeOffered(SpanLists &list) {
  LockGuard guard(list.lock);
  Span *span = list.firstOffered;
  if (span)
    list.firstOffered = span->next;
  return span;
}

Span *takeSpan(unsigned spanClass) {
  if (Span *span = takeOffered(lists[spanClass])) {
    // Zeroing a span's runs together lets their cache misses overlap.
    for (SlotRange slots = findFreeSlots(*span, 0); slots.begin != slots.end;
         slots = findFreeSlots(*span, slots.end))
      zeroSlots(*span, slots);
    return span;
  }
  bool isZeroed = false;
  unsigned sizeClass = spanClass / 2;
  Span *span = makeSpan(spanClass, classSizes[sizeClass], classPages[sizeClass],
                        isZeroed);
  if (!isZeroed)
    zeroSlots(*span, {0, span->slotCount});
  return span;
}

Span *makeLargeSpan(size_t size, const Type *shape, bool &isZeroed) {
  Span *span = makeSpan(getSpanClass(0, shape), size, (size - 1) / pageSize + 1,
                        isZeroed);
  if (shape)
    *reinterpret_cast<const Type **>(span->tags) = shape;
  if (isMarking()) {
    storeMark(span->getMarks()[0], getMarkEpoch());
    storeMark(span->markedEpoch, getMarkEpoch());
  } else {
    span->passedCount = 1;
  }
  return span;
}

void advanceEpoch() {
  liveEpoch = getMarkEpoch();
  for (SpanLists &list : lists)
    list.firstOffered = nullptr;
}

void offerSpan(Span &span) {
  SpanLists &list = lists[span.spanClass];
  span.next = nullptr;
  LockGuard guard(list.lock);
  (list.firstOffered ? list.lastOffered->next : list.firstOffered) = &span;
  list.lastOffered = &span;
}

void freeSpan(Span &span) {
  freePages(span.base, span.pageCount);
  SpanLists &list = lists[span.spanClass];
  LockGuard guard(list.lock);
  span.next = std::exchange(list.spares, &span);
}

} // namespace rt::heap
