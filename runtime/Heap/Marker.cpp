#include "runtime/Heap/Marker.h"

#include "runtime/Heap/Roots.h"
#include "runtime/Heap/Specials.h"

#include <algorithm>
#include <bit>
#include <iterator>

namespace rt::heap {
namespace {

/// Arrays are scanned in pieces of this size, which other markers can take.
constexpr size_t maxJobBytes = 8192;

} // namespace

Census &Census::operator+=(const Census &other) {
  for (size_t i = 0; i < objects.size(); ++i)
    objects[i] += other.objects[i];
  rootBytes += other.rootBytes;
  jobs += other.jobs;
  return *this;
}

static uintptr_t loadWord(uintptr_t address) {
  return __atomic_load_n(reinterpret_cast<uintptr_t *>(address),
                         __ATOMIC_RELAXED);
}

// Marks are relaxed: markers that race write the same value, and nothing else
// reads it until they have all left the pool.
static Epoch loadMark(const Epoch &mark) {
  return __atomic_load_n(&mark, __ATOMIC_RELAXED);
}

static void storeMark(Epoch &mark, Epoch epoch) {
  __atomic_store_n(&mark, epoch, __ATOMIC_RELAXED);
}

Marker::Marker(WorkPool &pool, Epoch epoch)
    : table(getSpanTable()), epoch(epoch), liveEpoch(getLiveEpoch()),
      pool(pool) {}

[[gnu::noinline]] void Marker::shareOldest(size_t count) {
  pool.give(stack, count);
  std::copy(stack + count, stack + depth, stack);
  depth -= count;
}

[[gnu::always_inline]] inline void Marker::push(ScanJob job) {
  if (depth == std::size(stack)) [[unlikely]]
    shareOldest(WorkPool::batchSize);
  stack[depth++] = job;
}

[[gnu::always_inline]] void Marker::setMark(Span &span, size_t index) {
  storeMark(span.getMarks()[index], epoch);
  ++census.objects[span.spanClass / 2];
  if (loadMark(span.markedEpoch) != epoch) [[unlikely]]
    storeMark(span.markedEpoch, epoch);
}

[[gnu::always_inline]] void Marker::queueObject(Span &span, size_t index) {
  if (!span.tags)
    return;
  uintptr_t slot = span.getSlot(index);
  if (span.slotSize <= maxMaskedSize)
    push({slot, span.getTag(index)});
  else
    push({slot | 1, slot + span.slotSize});
}

[[gnu::always_inline]] void Marker::shade(uintptr_t word) {
  Span *span = table.find(word);
  if (!span)
    return;
  size_t index = span->getIndex(word);
  Epoch mark = loadMark(span->getMarks()[index]);
  if (mark == epoch)
    return;
  bool isInUse = (mark == liveEpoch) + (index < span->passedCount) != 0;
  if (!isInUse) [[unlikely]]
    return;
  setMark(*span, index);
  queueObject(*span, index);
}

[[gnu::always_inline]] inline void Marker::scanMasked(uintptr_t address,
                                                      uint64_t mask) {
  for (; mask != 0; mask &= mask - 1)
    shade(loadWord(address + std::countr_zero(mask) * wordSize));
}

void Marker::scanValue(uintptr_t address, const Type *shape) {
  for (size_t i = 0; i * maxMaskedSize < shape->ptrBytes; ++i)
    scanMasked(address + i * maxMaskedSize, loadMask(shape, i));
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
  if (shape->ptrBytes > maxMaskedSize) {
    for (uintptr_t element = begin; element != end; element += stride)
      scanValue(element, shape);
    return;
  }
  const uint64_t mask = loadMask(shape);
  for (uintptr_t element = begin; element != end; element += stride)
    scanMasked(element, mask);
}

void Marker::scanVariable(uintptr_t address, const Type *shape) {
  census.rootBytes += shape->ptrBytes;
  scanValue(address, shape);
}

// Stacks have words that a sanitizer would not let a program read.
[[gnu::no_sanitize_address]] void Marker::scanRange(const uintptr_t *begin,
                                                    const uintptr_t *end) {
  census.rootBytes += (end - begin) * wordSize;
  for (const uintptr_t *word = begin; word < end; ++word)
    shade(*word);
}

[[gnu::no_sanitize_address]] void Marker::scanFrames(const uintptr_t *begin,
                                                     const uintptr_t *end) {
  census.rootBytes += (end - begin) * wordSize;
  for (const uintptr_t *word = begin; word < end; ++word) {
    if (*word - table.base > table.size)
      continue;
    shade(*word);
    // Far more often the word means the next object, so it must not put off a
    // finalizer, a cleanup or the clearing of a weak pointer.
    uintptr_t last = *word - 1;
    Span *span = table.find(last);
    if (span && !hasSpecial(*span, span->getSlot(span->getIndex(last))))
      shade(last);
  }
}

void Marker::drain() {
  // A job waits in this ring while the memory that it names is fetched.
  constexpr size_t ringSize = 8;
  ScanJob ring[ringSize];
  size_t entered = 0;
  size_t done = 0;
  while (true) {
    while (depth != 0 && entered - done < ringSize) {
      ScanJob job = stack[--depth];
      __builtin_prefetch(reinterpret_cast<void *>(job.address));
      ring[entered++ % ringSize] = job;
    }
    if (done == entered)
      break;
    ScanJob job = ring[done++ % ringSize];
    if (job.address & 1) [[unlikely]]
      scanElements(job.address - 1, job.maskOrEnd);
    else
      scanMasked(job.address, job.maskOrEnd);
    // The oldest jobs tend to lead to the most work.
    if (done % 64 == 0 && depth > 1 && pool.isStarved()) [[unlikely]]
      shareOldest(std::min(depth / 2, WorkPool::batchSize));
  }
  census.jobs += done;
}

void Marker::finish() {
  do {
    drain();
    depth = pool.take(stack);
  } while (depth != 0);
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

void markFrames(Marker &marker, const void *begin, const void *end) {
  marker.scanFrames(roundUpToWord(begin), static_cast<const uintptr_t *>(end));
}

} // namespace rt::heap
