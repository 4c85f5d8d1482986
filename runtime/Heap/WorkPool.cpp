#include "runtime/Heap/WorkPool.h"

#include "runtime/Base/Memory.h"

#include <algorithm>
#include <utility>

namespace rt::heap {

struct WorkPool::Batch {
  Batch *next;
  size_t count;
  ScanJob jobs[batchSize];
};

void WorkPool::give(const ScanJob *jobs, size_t count) {
  LockGuard guard(lock);
  Batch *batch = batches;
  if (!batch || batch->count + count > batchSize) {
    batch =
        spares ? std::exchange(spares, spares->next) : makePermanent<Batch>();
    batch->count = 0;
    batch->next = batches;
    batches = batch;
  }
  std::copy_n(jobs, count, batch->jobs + batch->count);
  batch->count += count;
}

size_t WorkPool::take(ScanJob *jobs) {
  if (isEmpty())
    return 0;
  LockGuard guard(lock);
  Batch *batch = batches;
  if (!batch)
    return 0;
  batches = batch->next;
  batch->next = std::exchange(spares, batch);
  std::copy_n(batch->jobs, batch->count, jobs);
  return batch->count;
}

} // namespace rt::heap
