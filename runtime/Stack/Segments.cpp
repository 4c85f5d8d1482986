// Small segments come from pools and are never unmapped. Large ones are mapped
// one by one. Either way, pages cost nothing until they are touched.

#include "runtime/Stack/Segments.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Types.h"

#include <array>

namespace rt {
namespace {

/// Hands out segments of one size.
class alignas(cacheLineSize) Pool {
public:
  constexpr explicit Pool(size_t segmentSize) : segmentSize(segmentSize) {}

  Segment *allocate();
  void free(Segment *segment);
  size_t numInUse() const { return inUse.load(std::memory_order_relaxed); }

  const size_t segmentSize;

private:
  SpinLock lock;
  Segment *freeList = nullptr;
  /// The part of the newest mapping that was never handed out.
  uintptr_t fresh = 0;
  uintptr_t freshEnd = 0;
  /// Written under the lock. Readers without it want only an estimate.
  std::atomic<size_t> inUse = 0;
};

} // namespace

constexpr size_t kibibyte = 1024;
constexpr size_t mappingSize = 2048 * kibibyte;
constexpr size_t largeGranule = 64 * kibibyte;

// The odd size keeps the busy tops of the stacks in different cache sets.
static constinit std::array<Pool, 4> pools = {
    Pool(2 * kibibyte), Pool(8 * kibibyte), Pool(32 * kibibyte),
    Pool(128 * kibibyte + 7 * cacheLineSize)};

// Statistics, which order nothing.
static std::atomic<size_t> pooledBytes;
static std::atomic<size_t> largeBytes;

static Segment *makeSegment(uintptr_t base, size_t size) {
  void *header = reinterpret_cast<void *>(base + size - sizeof(Segment));
  return new (header) Segment{.limit = base + GORT_STACK_SLACK};
}

Segment *Pool::allocate() {
  uintptr_t base = 0;
  {
    LockGuard guard(lock);
    inUse.store(numInUse() + 1, std::memory_order_relaxed);
    if (freeList) {
      base = freeList->base();
      freeList = freeList->next;
    } else {
      if (freshEnd - fresh < segmentSize) {
        fresh = reinterpret_cast<uintptr_t>(mapPages(mappingSize));
        freshEnd = fresh + mappingSize;
        pooledBytes.fetch_add(mappingSize, std::memory_order_relaxed);
      }
      base = fresh;
      fresh += segmentSize;
    }
  }
  return makeSegment(base, segmentSize);
}

void Pool::free(Segment *segment) {
  LockGuard guard(lock);
  inUse.store(numInUse() - 1, std::memory_order_relaxed);
  segment->next = freeList;
  freeList = segment;
}

static Pool *findPool(size_t size) {
  for (Pool &pool : pools)
    if (size <= pool.segmentSize)
      return &pool;
  return nullptr;
}

Segment *allocateFirstSegment() {
  // While goroutines are few, each can afford a page or two, and a segment that
  // it is unlikely to leave.
  constexpr size_t maxRoomyStacks = isSanitized ? SIZE_MAX : 256;
  Pool &roomy = pools.back();
  return (roomy.numInUse() < maxRoomyStacks ? roomy : pools.front()).allocate();
}

Segment *allocateSegment(size_t size) {
  if (Pool *pool = findPool(size))
    return pool->allocate();
  size = alignUp(size, largeGranule);
  largeBytes.fetch_add(size, std::memory_order_relaxed);
  return makeSegment(reinterpret_cast<uintptr_t>(mapPages(size)), size);
}

void freeSegments(Segment *segment) {
  while (segment) {
    Segment *next = segment->next;
    size_t size = segment->size();
    if (Pool *pool = findPool(size)) {
      pool->free(segment);
    } else {
      largeBytes.fetch_sub(size, std::memory_order_relaxed);
      unmapPages(reinterpret_cast<void *>(segment->base()), size);
    }
    segment = next;
  }
}

size_t stackBytesInUse() {
  size_t total = largeBytes.load(std::memory_order_relaxed);
  for (const Pool &pool : pools)
    total += pool.numInUse() * pool.segmentSize;
  return total;
}

size_t stackBytesMapped() {
  return pooledBytes.load(std::memory_order_relaxed) +
         largeBytes.load(std::memory_order_relaxed);
}

} // namespace rt
