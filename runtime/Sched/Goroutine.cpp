#include "runtime/Sched/Goroutine.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Vector.h"
#include "runtime/Sched/Processor.h"

#include <iterator>

namespace rt {

static constexpr size_t recordsPerChunk = 4096;

// Guarded by poolLock. Readers of `chunks` acquire `recordCount` instead.
static SpinLock poolLock;
static Vector<Goroutine *> freeRecords;
static Goroutine *chunks[size_t{1} << 16];
static std::atomic<size_t> recordCount;

size_t goroutineRecordCount() {
  return recordCount.load(std::memory_order_acquire);
}

Goroutine &goroutineRecord(size_t index) {
  return chunks[index / recordsPerChunk][index % recordsPerChunk];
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
    check(first / recordsPerChunk < std::size(chunks), "too many goroutines");
    chunks[first / recordsPerChunk] =
        static_cast<Goroutine *>(mapPages(recordsPerChunk * sizeof(Goroutine)));
  }
  // A zeroed record is a dead one. The lowest is taken first, as tracebacks
  // list goroutines in the order of their records.
  for (size_t index = first + batchSize; index > first;)
    records[count++] = &goroutineRecord(--index);
  recordCount.store(first + batchSize, std::memory_order_release);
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

static std::string_view describe(WaitReason reason) {
  switch (reason) {
  case WaitReason::ChanReceive:
  case WaitReason::BubbleChanReceive:
    return "chan receive";
  case WaitReason::ChanSend:
  case WaitReason::BubbleChanSend:
    return "chan send";
  case WaitReason::Select:
  case WaitReason::BubbleSelect:
    return "select";
  case WaitReason::IOWait:
    return "IO wait";
  case WaitReason::Semaphore:
    return "semacquire";
  case WaitReason::MutexLock:
    return "sync.Mutex.Lock";
  case WaitReason::RWMutexLock:
    return "sync.RWMutex.Lock";
  case WaitReason::RWMutexRLock:
    return "sync.RWMutex.RLock";
  case WaitReason::WaitGroupWait:
  case WaitReason::BubbleWaitGroupWait:
    return "sync.WaitGroup.Wait";
  case WaitReason::FinalizerWait:
    return "finalizer wait";
  case WaitReason::CleanupWait:
    return "cleanup wait";
  case WaitReason::GCWait:
    return "wait for GC cycle";
  case WaitReason::GCWorker:
    return "GC worker (idle)";
  case WaitReason::ProcessorUpdate:
    return "GOMAXPROCS updater (idle)";
  case WaitReason::NilChanReceive:
    return "chan receive (nil chan)";
  case WaitReason::NilChanSend:
    return "chan send (nil chan)";
  case WaitReason::EmptySelect:
    return "select (no cases)";
  case WaitReason::Sleep:
    return "sleep";
  case WaitReason::CondWait:
    return "sync.Cond.Wait";
  case WaitReason::Coroutine:
    return "coroutine";
  case WaitReason::BubbleRun:
    return "synctest.Run";
  case WaitReason::BubbleWait:
    return "synctest.Wait";
  }
  return "waiting";
}

std::string_view Goroutine::describeState() const {
  switch (status.load(std::memory_order_relaxed)) {
  case Status::Dead:
    return "dead";
  case Status::Runnable:
    return "runnable";
  case Status::Running:
    return "running";
  case Status::Syscall:
    return "syscall";
  case Status::Waiting:
    break;
  }
  return describe(waitReason);
}

} // namespace rt
