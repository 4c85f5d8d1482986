#include "runtime/Heap/WorkPool.h"

#include "runtime/Base/Memory.h"

#include <algorithm>

namespace rt::heap {

using std::memory_order_relaxed;

struct WorkPool::Batch {
  Batch *next;
  size_t count;
  ScanJob jobs[batchSize];
};

WorkPool::Batch *WorkPool::spares;

bool WorkPool::join() {
  LockGuard guard(lock);
  if (hasEnded.load(memory_order_relaxed))
    return false;
  ++joined;
  return true;
}

void WorkPool::give(const ScanJob *jobs, size_t count) {
  LockGuard guard(lock);
  Batch *batch = spares ? spares : makePermanent<Batch>();
  spares = spares ? batch->next : nullptr;
  batch->count = count;
  std::copy_n(jobs, count, batch->jobs);
  batch->next = batches.load(memory_order_relaxed);
  batches.store(batch, memory_order_relaxed);
}

size_t WorkPool::take(ScanJob *jobs) {
  LockGuard guard(lock);
  waiting.fetch_add(1, memory_order_relaxed);
  while (true) {
    if (Batch *batch = batches.load(memory_order_relaxed)) {
      waiting.fetch_sub(1, memory_order_relaxed);
      batches.store(batch->next, memory_order_relaxed);
      batch->next = spares;
      spares = batch;
      std::copy_n(batch->jobs, batch->count, jobs);
      return batch->count;
    }
    if (waiting.load(memory_order_relaxed) == joined) {
      hasEnded.store(true, memory_order_relaxed);
      return 0;
    }
    lock.unlock();
    Backoff backoff;
    while (!batches.load(memory_order_relaxed) &&
           !hasEnded.load(memory_order_relaxed))
      backoff.pause();
    lock.lock();
  }
}

} // namespace rt::heap
