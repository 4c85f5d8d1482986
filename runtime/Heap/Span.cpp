#include "runtime/Heap/Span.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Syscall.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>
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
  /// Survivors of the last collection that no cache has taken yet. Nothing is
  /// pushed while the world runs, so popping needs no lock.
  std::atomic<Span *> survivors;
  SpinLock spareLock;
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

/// The first slot at or after `from` that is, or is not, marked live.
template <bool isLive>
static size_t findSlot(Span &span, size_t from) {
  constexpr uint64_t ones = 0x0101010101010101;
  for (size_t index = from; index < span.slotCount; index += 8) {
    uint64_t marks;
    std::memcpy(&marks, span.getMarks() + index, sizeof marks);
    marks ^= ones * liveEpoch;
    // The lowest bit that remains is in the first zero byte.
    if constexpr (isLive)
      marks = (marks - ones) & ~marks & (ones << 7);
    if (marks != 0)
      return std::min<size_t>(index + std::countr_zero(marks) / 8,
                              span.slotCount);
  }
  return span.slotCount;
}

SlotRange findFreeSlots(Span &span, size_t from) {
  if (span.markedEpoch != liveEpoch)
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
  list.spareLock.lock();
  Span *span = list.spares;
  if (span)
    list.spares = span->next;
  list.spareLock.unlock();
  if (span) {
    std::memset(span->getMarks(), 0, slotCount);
  } else {
    size_t size = alignUp(sizeof(Span) + markBytes + tagBytes, alignof(Span));
    span = static_cast<Span *>(allocateMetadata(size));
  }

  PageRange pages = allocatePages(pageCount);
  isZeroed = pages.isZeroed;
  *span = {.base = pages.base,
           .slotSize = slotSize,
           .tags =
               reinterpret_cast<char *>(span + 1) + (tagSize ? markBytes : 0),
           .reciprocal = isLarge ? 0 : ~uint32_t(0) / uint32_t(slotSize) + 1,
           .pageCount = static_cast<uint32_t>(pageCount),
           .slotCount = static_cast<uint16_t>(slotCount),
           .freeCount = static_cast<uint16_t>(slotCount),
           .spanClass = static_cast<uint8_t>(spanClass),
           .tagShift =
               static_cast<uint8_t>(tagSize ? std::countr_zero(tagSize) : 0)};
  assignPages(pages.base, pageCount, span);
  return span;
}

static void zeroSlots(Span &span, SlotRange slots) {
  std::memset(reinterpret_cast<void *>(span.getSlot(slots.begin)), 0,
              (slots.end - slots.begin) * span.slotSize);
}

static Span *popSurvivor(unsigned spanClass) {
  // Relaxed, because starting the world published the list.
  std::atomic<Span *> &head = lists[spanClass].survivors;
  Span *span = head.load(std::memory_order_relaxed);
  while (span && !head.compare_exchange_weak(span, span->next,
                                             std::memory_order_relaxed)) {
  }
  return span;
}

Span *takeSpan(unsigned spanClass) {
  // Zeroing a span's runs together lets their cache misses overlap.
  while (Span *span = popSurvivor(spanClass)) {
    span->freeCount = 0;
    for (SlotRange slots = findFreeSlots(*span, 0); slots.begin != slots.end;
         slots = findFreeSlots(*span, slots.end)) {
      zeroSlots(*span, slots);
      span->freeCount += slots.end - slots.begin;
    }
    if (span->freeCount != 0)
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

Span *makeLargeSpan(size_t size, const Type *shape, size_t zeroFrom) {
  bool isZeroed = false;
  Span *span = makeSpan(getSpanClass(0, shape), size, (size - 1) / pageSize + 1,
                        isZeroed);
  if (!isZeroed)
    std::memset(reinterpret_cast<char *>(span->base) + zeroFrom, 0,
                size - zeroFrom);
  if (shape)
    *reinterpret_cast<const Type **>(span->tags) = shape;
  span->passedCount = 1;
  return span;
}

Epoch beginEpoch() {
  // When the numbers run out, forget all marks but the latest.
  if (liveEpoch == std::numeric_limits<Epoch>::max()) {
    auto renumber = [](Epoch &mark) { mark = mark == liveEpoch ? 1 : 0; };
    forEachSpan([&](Span &span) {
      std::for_each_n(span.getMarks(), span.slotCount, renumber);
      renumber(span.markedEpoch);
    });
    liveEpoch = 1;
  }
  return liveEpoch + 1;
}

/// Overwrites the objects that died in the collection `epoch`.
static void poison(Span &span, Epoch epoch) {
  for (size_t index = 0; index < span.slotCount; ++index)
    if (span.isInUse(index, liveEpoch) && span.getMarks()[index] != epoch)
      std::fill_n(reinterpret_cast<uint32_t *>(span.getSlot(index)),
                  span.slotSize / sizeof(uint32_t), 0xdeadbeef);
}

size_t sweepSpans(Epoch epoch, bool poisonFreeSlots) {
  size_t largeBytes = 0;
  // Low addresses are filled first, so that high ones can be given back.
  std::array<Span *, spanClassCount> tails{};
  for (SpanLists &list : lists)
    list.survivors.store(nullptr, std::memory_order_relaxed);

  forEachSpan([&](Span &span) {
    if (poisonFreeSlots)
      poison(span, epoch);
    SpanLists &list = lists[span.spanClass];
    if (span.markedEpoch != epoch) {
      freePages(span.base, span.pageCount);
      span.next = list.spares;
      list.spares = &span;
      return;
    }
    span.passedCount = 0;
    span.next = nullptr;
    if (span.isLarge())
      largeBytes += span.pageCount * pageSize;
    if (span.slotCount == 1)
      return;
    Span *&tail = tails[span.spanClass];
    if (tail)
      tail->next = &span;
    else
      list.survivors.store(&span, std::memory_order_relaxed);
    tail = &span;
  });
  liveEpoch = epoch;
  return largeBytes;
}

} // namespace rt::heap
