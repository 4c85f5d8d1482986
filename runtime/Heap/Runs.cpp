#include "runtime/Heap/Runs.h"

#include "runtime/Heap/Barrier.h"
#include "runtime/Heap/Span.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace rt::heap {

// These are read only with the world stopped, which orders them.
static std::atomic<Cache *> caches;
static std::atomic<uint64_t> largeObjects, largeBytes;

[[gnu::noinline]] static void setMarks(Span &span, SlotRange slots,
                                       Epoch epoch) {
  // A marker may read these, and ignores the slot whichever value it sees.
  std::fill(span.getMarks() + slots.begin, span.getMarks() + slots.end, epoch);
  if (loadMark(span.markedEpoch) != getMarkEpoch())
    storeMark(span.markedEpoch, getMarkEpoch());
}

static void setRun(Cache &cache, unsigned spanClass, SlotRange slots) {
  Run &run = cache.runs[spanClass];
  Span &span = *run.span;
  auto count = static_cast<int64_t>(slots.end - slots.begin);
  cache.slotsTaken[spanClass] += count + run.next;
  span.cursor = slots.end;
  if (!isMarking())
    span.passedCount = slots.end;
  run.next = -count;
  run.slotsEnd = reinterpret_cast<char *>(span.getSlot(slots.end));
  run.tagsEnd = span.tags + (slots.end << span.tagShift);
}

bool advanceRun(Cache &cache, unsigned spanClass) {
  Span *span = cache.runs[spanClass].span;
  if (!span)
    return false;
  SlotRange slots = findFreeSlots(*span, span->cursor);
  setRun(cache, spanClass, slots);
  if (isMarking()) [[unlikely]]
    setMarks(*span, slots, getMarkEpoch());
  return slots.begin != slots.end;
}

size_t retireRun(Cache &cache, unsigned spanClass) {
  Span *span = std::exchange(cache.runs[spanClass].span, nullptr);
  return span ? span->freeCount * span->slotSize : 0;
}

void refillRun(Cache &cache, unsigned spanClass) {
  if (!cache.isListed) {
    cache.isListed = true;
    cache.next = caches.exchange(&cache, std::memory_order_relaxed);
  }
  cache.runs[spanClass].span = takeSpan(spanClass);
  // Compiled code publishes objects with plain stores. A goroutine that races
  // to read one must still see zeroes rather than the previous contents.
  std::atomic_thread_fence(std::memory_order_release);
  advanceRun(cache, spanClass);
}

void shortenRun(Cache &cache, unsigned spanClass, uint64_t count) {
  Run &run = cache.runs[spanClass];
  if (count >= static_cast<uint64_t>(-run.next))
    return;
  Span &span = *run.span;
  const size_t next = span.cursor + run.next;
  if (isMarking())
    setMarks(span, {next + count, span.cursor}, 0);
  setRun(cache, spanClass, {next, next + count});
}

void flushCaches() {
  for (Cache *cache = caches; cache; cache = cache->next)
    for (unsigned spanClass = 0; spanClass < spanClassCount; ++spanClass)
      if (cache->runs[spanClass].span) {
        shortenRun(*cache, spanClass, 0);
        cache->runs[spanClass] = {};
      }
}

void forgetSampleDistances() {
  for (Cache *cache = caches; cache; cache = cache->next)
    for (unsigned spanClass = 0; spanClass < spanClassCount; ++spanClass) {
      shortenRun(*cache, spanClass, 0);
      cache->nextSample[spanClass] = 0;
    }
}

void countLargeAllocation(size_t bytes) {
  largeObjects.fetch_add(1, std::memory_order_relaxed);
  largeBytes.fetch_add(bytes, std::memory_order_relaxed);
}

AllocationCounts countAllocations() {
  AllocationCounts counts = {{largeObjects}, largeBytes};
  for (Cache *cache = caches; cache; cache = cache->next)
    for (unsigned spanClass = 0; spanClass < spanClassCount; ++spanClass)
      counts.objects[spanClass / 2] +=
          cache->slotsTaken[spanClass] + cache->runs[spanClass].next;
  return counts;
}

} // namespace rt::heap
