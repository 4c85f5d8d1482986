// Small segments come from pools, which cut them out of chunks. Large ones are
// mapped one by one. Either way, pages cost nothing until they are touched.

#include "runtime/Stack/Segments.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Base/Types.h"

#include <algorithm>
#include <array>
#include <utility>

namespace rt {
namespace {

constexpr size_t kibibyte = 1024;
constexpr size_t chunkSize = 1024 * kibibyte;
constexpr size_t largeGranule = 64 * kibibyte;

/// Lies at the end of its memory, which is aligned to its size.
struct Chunk {
  /// The links of a list of chunks with room.
  Chunk *next;
  Chunk **link;
  Segment *freeList;
  /// The start of the part that was never handed out.
  uintptr_t fresh;
  size_t inUse;

  static Chunk &at(uintptr_t address) {
    return reinterpret_cast<Chunk *>(alignUp(address + 1, chunkSize))[-1];
  }
  uintptr_t end() const { return reinterpret_cast<uintptr_t>(this); }

  void join(Chunk *&list) {
    next = std::exchange(list, this);
    link = &list;
    if (next)
      next->link = &next;
  }
  void leave() {
    *link = next;
    if (next)
      next->link = link;
    link = nullptr;
  }
};

/// Hands out segments of one size.
class alignas(cacheLineSize) Pool {
public:
  constexpr explicit Pool(size_t segmentSize) : segmentSize(segmentSize) {}

  Segment *allocate();
  void free(Segment *segment);
  size_t numInUse() const { return inUse; }

  bool hasSpareChunk();
  bool releaseChunk();

  const size_t segmentSize;

private:
  SpinLock lock;
  Chunk *partlyUsed = nullptr;
  /// The first of these is never released.
  Chunk *unused = nullptr;
  Relaxed<size_t> inUse;
};

} // namespace

// The odd size keeps the busy tops of the stacks in different cache sets.
static constinit std::array<Pool, 4> pools = {
    Pool(2 * kibibyte), Pool(8 * kibibyte), Pool(32 * kibibyte),
    Pool(128 * kibibyte + 7 * cacheLineSize)};

// Statistics, which order nothing.
static std::atomic<size_t> pooledBytes;
static std::atomic<size_t> largeBytes;

static Segment *makeSegment(uintptr_t base, size_t size) {
  void *header = reinterpret_cast<void *>(base + size - sizeof(Segment));
  return new (header) Segment{.limit = base + stackSlack};
}

static Chunk *mapChunk() {
  // The upper choice lets the system join it to the chunk before.
  auto first = reinterpret_cast<uintptr_t>(mapPages(2 * chunkSize));
  const uintptr_t start = alignUp(first + 1, chunkSize);
  unmapPages(reinterpret_cast<void *>(first), start - first);
  if (size_t excess = first + chunkSize - start)
    unmapPages(reinterpret_cast<void *>(start + chunkSize), excess);
  pooledBytes.fetch_add(chunkSize, std::memory_order_relaxed);
  return new (&Chunk::at(start)) Chunk{.fresh = start};
}

Segment *Pool::allocate() {
  uintptr_t base = 0;
  {
    LockGuard guard(lock);
    if (!partlyUsed) {
      Chunk *chunk = unused ? unused : mapChunk();
      if (chunk->link)
        chunk->leave();
      chunk->join(partlyUsed);
    }
    Chunk &chunk = *partlyUsed;
    base = chunk.freeList
               ? std::exchange(chunk.freeList, chunk.freeList->next)->base()
               : std::exchange(chunk.fresh, chunk.fresh + segmentSize);
    if (!chunk.freeList && chunk.fresh + segmentSize > chunk.end())
      chunk.leave();
    ++chunk.inUse;
    inUse += 1;
  }
  return makeSegment(base, segmentSize);
}

void Pool::free(Segment *segment) {
  Chunk &chunk = Chunk::at(segment->base());
  LockGuard guard(lock);
  inUse -= 1;
  segment->next = std::exchange(chunk.freeList, segment);
  if (chunk.link)
    chunk.leave();
  chunk.join(--chunk.inUse == 0 ? unused : partlyUsed);
}

bool Pool::hasSpareChunk() {
  LockGuard guard(lock);
  return unused && unused->next;
}

bool Pool::releaseChunk() {
  Chunk *chunk = nullptr;
  {
    LockGuard guard(lock);
    if (!unused || !unused->next)
      return false;
    chunk = unused->next;
    chunk->leave();
  }
  unmapPages(reinterpret_cast<char *>(chunk + 1) - chunkSize, chunkSize);
  pooledBytes.fetch_sub(chunkSize, std::memory_order_relaxed);
  return true;
}

bool hasSegmentsToRelease() {
  return std::ranges::any_of(pools, &Pool::hasSpareChunk);
}

bool releaseSomeSegments() {
  return std::ranges::any_of(pools, &Pool::releaseChunk);
}

static Pool *findPool(size_t size) {
  for (Pool &pool : pools)
    if (size <= pool.segmentSize)
      return &pool;
  return nullptr;
}

static Pool &getFirstPool() {
  // While goroutines are few, each can afford a page or two, and a segment that
  // it is unlikely to leave.
  constexpr size_t maxRoomyStacks = isSanitized ? SIZE_MAX : 256;
  Pool &roomy = pools.back();
  return roomy.numInUse() < maxRoomyStacks || stackSlack > GORT_STACK_SLACK
             ? roomy
             : pools.front();
}

Segment *allocateFirstSegment() { return getFirstPool().allocate(); }

size_t firstSegmentSize() { return getFirstPool().segmentSize; }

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
