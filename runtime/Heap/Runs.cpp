#include "runtime/Heap/Runs.h"

#include "runtime/Heap/Span.h"

#include <atomic>

namespace rt::heap {

static std::atomic<Cache *> caches;

static void setRun(Cache &cache, unsigned spanClass, SlotRange slots) {
  Run &run = cache.runs[spanClass];
  Span &span = *run.span;
  auto count = static_cast<int64_t>(slots.end - slots.begin);
  cache.slotsTaken[spanClass / 2] += count + run.next;
  span.passedCount = slots.end;
  run.next = -count;
  run.slotsEnd = reinterpret_cast<char *>(span.getSlot(slots.end));
  run.tagsEnd = span.tags + (slots.end << span.tagShift);
}

/// Keeps the next `count` slots of a run and makes the others free again.
static void truncateRun(Cache &cache, unsigned spanClass, size_t count) {
  Run &run = cache.runs[spanClass];
  size_t next = run.span->passedCount + run.next;
  setRun(cache, spanClass, {next, next + count});
}

bool advanceRun(Cache &cache, unsigned spanClass) {
  Span *span = cache.runs[spanClass].span;
  if (!span)
    return false;
  SlotRange slots = findFreeSlots(*span, span->passedCount);
  setRun(cache, spanClass, slots);
  return slots.begin != slots.end;
}

size_t refillRun(Cache &cache, unsigned spanClass) {
  if (!cache.isListed) {
    cache.isListed = true;
    // The list is read only with the world stopped.
    cache.next = caches.exchange(&cache, std::memory_order_relaxed);
  }
  Span *&span = cache.runs[spanClass].span;
  size_t allocated = span ? span->freeCount * span->slotSize : 0;
  span = takeSpan(spanClass);
  // Compiled code publishes objects with plain stores. A goroutine that races
  // to read one must still see zeroes rather than the previous contents.
  std::atomic_thread_fence(std::memory_order_release);
  advanceRun(cache, spanClass);
  return allocated;
}

void shortenRun(Cache &cache, unsigned spanClass) {
  truncateRun(cache, spanClass, 1);
}

void flushCaches() {
  for (Cache *cache = caches; cache; cache = cache->next)
    for (unsigned spanClass = 0; spanClass < spanClassCount; ++spanClass)
      if (cache->runs[spanClass].span) {
        truncateRun(*cache, spanClass, 0);
        cache->runs[spanClass] = {};
      }
}

ClassCounts countAllocations() {
  ClassCounts counts{};
  for (Cache *cache = caches; cache; cache = cache->next)
    for (unsigned i = 1; i < counts.size(); ++i)
      counts[i] += cache->slotsTaken[i] +
                   cache->runs[getSpanClass(i, false)].next +
                   cache->runs[getSpanClass(i, true)].next;
  return counts;
}

} // namespace rt::heap
