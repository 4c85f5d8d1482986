#include "runtime/Sched/Goroutine.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Vector.h"
#include "runtime/Sched/Processor.h"

#include <iterator>

namespace rt {

static constexpr size_t recordsPerChunk = GoroutineTable::perChunk;

// Guarded by poolLock.
static SpinLock poolLock;
static Vector<Goroutine *> freeRecords;
constinit GoroutineTable goroutineTable = {};

size_t goroutineRecordCount() {
  return goroutineTable.count.load(std::memory_order_acquire);
}

Goroutine &goroutineRecord(size_t index) {
  return goroutineTable
      .chunks[index / recordsPerChunk][index % recordsPerChunk];
}

void GoroutineCache::refill() {
  LockGuard guard(poolLock);
  if (!freeRecords.empty()) {
    while (count < batchSize)
      records[count++] = freeRecords.pop();
    return;
  }
  const size_t first = goroutineRecordCount();
  if (first % recordsPerChunk == 0) {
    check(first / recordsPerChunk < std::size(goroutineTable.chunks),
          "too many goroutines");
    goroutineTable.chunks[first / recordsPerChunk] =
        static_cast<Goroutine *>(mapPages(recordsPerChunk * sizeof(Goroutine)));
  }
  // A zeroed record is a dead one. The lowest is taken first, as tracebacks
  // list goroutines in the order of their records.
  for (size_t index = first + batchSize; index > first;)
    records[count++] = &goroutineRecord(--index);
  goroutineTable.count.store(first + batchSize, std::memory_order_release);
}

void GoroutineCache::spill() {
  LockGuard guard(poolLock);
  while (count > batchSize)
    freeRecords.push(records[--count]);
}

void GoroutineCache::reserveIds() {
  static std::atomic<uint64_t> unreserved = 1;
  // The first few stay small, for people to read.
  const uint64_t amount = endId < 1024 ? 16 : 256;
  nextId = unreserved.fetch_add(amount);
  endId = nextId + amount;
}

int64_t userGoroutineCount() {
  int64_t count = 0;
  for (Processor *processor : allProcessors())
    count += processor->userGoroutines;
  // The counters were not read at one instant, but the caller exists.
  return std::max<int64_t>(count, 1);
}

std::string_view Goroutine::describeState() const {
  const Status current = status.load(std::memory_order_relaxed);
  return current == Status::Waiting ? describe(waitReason) : describe(current);
}

} // namespace rt
