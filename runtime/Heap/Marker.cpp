#include "runtime/Heap/Marker.h"

#include "runtime/Heap/Roots.h"
#include "runtime/Heap/Runs.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <span>
#include <utility>

namespace rt::heap {
namespace {

/// Arrays are scanned in pieces of this size, which other markers can take.
constexpr size_t maxJobBytes = 8192;

} // namespace

/// The program may be writing the word. Whichever value this reads, the barrier
/// has seen to the one that counts.
static uintptr_t loadWord(uintptr_t address) {
  return __atomic_load_n(reinterpret_cast<uintptr_t *>(address),
                         __ATOMIC_RELAXED);
}

Marker::Marker(WorkPool &pool)
    : table(getSpanTable()), epoch(getMarkEpoch()), liveEpoch(getLiveEpoch()),
      pool(pool) {}

[[gnu::noinline]] void Marker::shareOldest(size_t count) {
  pool.give(stack, count);
  std::copy(stack + count, stack + depth, stack);
  depth -= count;
}

void Marker::reserveJobs(size_t count) {
  while (depth + count > std::size(stack))
    shareOldest(WorkPool::batchSize);
}

void Marker::push(ScanJob job) {
  reserveJobs(1);
  stack[depth++] = job;
}

/// The job for a slot. It is meaningless, but harmless to make, if the slot has
/// no pointers.
[[gnu::always_inline]] static inline ScanJob getJob(const Span &span,
                                                    size_t index) {
  const uintptr_t slot = span.getSlot(index);
  const uint64_t tag = span.getTag(index);
  const bool isMasked = span.slotSize <= maxMaskedSize;
  return {slot | !isMasked, isMasked ? tag : slot + span.slotSize};
}

void Marker::queueObject(Span &span, size_t index) {
  if (span.hasPointers())
    push(getJob(span, index));
}

// Marking waits mostly for memory. Each step is a loop of its own, without
// branches that depend on what it loads, so that many loads are under way at
// once.
void Marker::shadePending() {
  struct Slot {
    Span *span;
    size_t index;
  } slots[maxPending];
  size_t count = 0;
  work += pendingCount;
  for (uintptr_t offset : std::span(pending, std::exchange(pendingCount, 0))) {
    Span *span = table.getSpan(offset / pageSize);
    if (!span) [[unlikely]]
      continue;
    size_t index = span->getIndex(table.base + offset);
    slots[count++] = {span, index};
    __builtin_prefetch(span->getMarks() + index);
  }

  size_t unmarked = 0;
  for (Slot slot : std::span(slots, count)) {
    slots[unmarked] = slot;
    unmarked += loadMark(slot.span->getMarks()[slot.index]) != epoch;
  }

  for (auto [span, index] : std::span(slots, unmarked))
    __builtin_prefetch(span->tags + (index << span->tagShift));

  reserveJobs(unmarked);
  ScanJob *top = stack + depth;
  for (auto [span, index] : std::span(slots, unmarked)) {
    // The batch may name an object twice, or name a free slot.
    const Epoch mark = loadMark(span->getMarks()[index]);
    if (mark == epoch || (mark == liveEpoch) + (index < span->passedCount) == 0)
        [[unlikely]]
      continue;
    storeMark(span->getMarks()[index], epoch);
    // Writing each time would make markers fight over the span's cache line.
    if (loadMark(span->markedEpoch) != epoch) [[unlikely]]
      storeMark(span->markedEpoch, epoch);
    *top = getJob(*span, index);
    top += span->hasPointers();
  }
  depth = top - stack;
}

/// Adds a word to the pending ones, which have room, if it is within the heap.
[[gnu::always_inline]] inline void Marker::addPending(uintptr_t word,
                                                      size_t &count) {
  pending[count] = word - table.base;
  count += word - table.base < table.size;
}

void Marker::shade(uintptr_t word) {
  if (pendingCount == maxPending)
    shadePending();
  addPending(word, pendingCount);
}

[[gnu::always_inline]] inline void Marker::scanMasked(uintptr_t address,
                                                      uint64_t mask) {
  if (pendingCount > maxPending - 64)
    shadePending();
  size_t count = pendingCount;
  for (; mask != 0; mask &= mask - 1)
    addPending(loadWord(address + std::countr_zero(mask) * wordSize), count);
  pendingCount = count;
}

void Marker::scanValue(uintptr_t address, const Type *shape) {
  for (size_t i = 0; i * maxMaskedSize < shape->ptrBytes; ++i, ++work) {
    const ScanJob job = {address + i * maxMaskedSize, loadMask(shape, i)};
    if (i * maxMaskedSize < maxJobBytes)
      scanMasked(job.address, job.maskOrEnd);
    else if (job.maskOrEnd != 0)
      push(job);
  }
}

[[gnu::noinline]] void Marker::scanElements(uintptr_t begin, uintptr_t end) {
  Span &span = *table.find(begin);
  uintptr_t tag = span.getTag(span.getIndex(begin));
  // reflect makes descriptors on the heap.
  shade(tag);
  const auto *shape = reinterpret_cast<const Type *>(tag);
  const size_t stride = shape->size;

  size_t count = (end - begin) / stride;
  while (count > 1 && count * stride > maxJobBytes) {
    size_t kept = count / 2;
    push({(begin + kept * stride) | 1, begin + count * stride});
    count = kept;
  }
  end = begin + count * stride;
  work += std::min(count * stride, maxJobBytes) / cacheLineSize;
  if (shape->ptrBytes > maxMaskedSize) {
    for (uintptr_t element = begin; element != end; element += stride)
      scanValue(element, shape);
    return;
  }
  // One mask covers as many elements as fit.
  const size_t step = std::max<size_t>(maxMaskedSize / stride, 1) * stride;
  const uint64_t mask = repeatMask(loadMask(shape), stride, step);
  for (; begin + step <= end; begin += step)
    scanMasked(begin, mask);
  if (begin != end)
    scanMasked(begin, repeatMask(loadMask(shape), stride, end - begin));
}

// Stacks have words that a sanitizer would not let a program read.
[[clang::no_sanitize("address", "thread")]] void
Marker::scanRange(const uintptr_t *begin, const uintptr_t *end) {
  for (const uintptr_t *word = begin; word < end; ++word)
    shade(*word);
}

void Marker::scanFrames(const uintptr_t *begin, const uintptr_t *end) {
  stackBytes += (end - begin) * wordSize;
  work += (end - begin) * wordSize / cacheLineSize;
  scanRange(begin, end);
}

bool Marker::drain(uint64_t limit) {
  constexpr size_t maxJobs = 32;
  for (shadePending(); depth != 0 && work < limit; shadePending()) {
    // The oldest jobs tend to lead to the most work.
    if (depth > maxJobs && pool.isEmpty()) [[unlikely]]
      shareOldest(std::min(depth / 2, WorkPool::batchSize));
    ScanJob jobs[maxJobs];
    const size_t count = std::min(depth, maxJobs);
    for (ScanJob &job : std::span(jobs, count)) {
      job = stack[--depth];
      __builtin_prefetch(reinterpret_cast<void *>(job.address));
    }
    for (ScanJob job : std::span(jobs, count)) {
      if (job.address & 1) [[unlikely]]
        scanElements(job.address - 1, job.maskOrEnd);
      else
        scanMasked(job.address, job.maskOrEnd);
    }
    work += count;
  }
  return depth != 0;
}

bool Marker::refill() {
  depth = pool.take(stack);
  return depth != 0;
}

void Marker::flush() {
  shadePending();
  while (depth != 0)
    shareOldest(std::min(depth, WorkPool::batchSize));
}

static const uintptr_t *roundUpToWord(const void *address) {
  return reinterpret_cast<const uintptr_t *>(
      alignUp(reinterpret_cast<uintptr_t>(address), wordSize));
}

void markPointer(Marker &marker, const void *pointer) {
  marker.shade(reinterpret_cast<uintptr_t>(pointer));
}

void markRange(Marker &marker, const void *begin, const void *end) {
  marker.scanRange(roundUpToWord(begin), static_cast<const uintptr_t *>(end));
}

} // namespace rt::heap
