// The semaphores that package sync sleeps on. A semaphore is a bare counter;
// its waiters are found by its address, in a table.

#include "runtime/Base/Clock.h"
#include "runtime/Base/Lock.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Statistics.h"

#include <atomic>
#include <utility>

namespace rt {
namespace {

using Semaphore = std::atomic<uint32_t>;

/// Lives on the stack of the goroutine that waits.
struct Waiter {
  Semaphore *semaphore;
  Goroutine *goroutine;
  /// The next to wait for the same semaphore.
  Waiter *next = nullptr;
  /// The releaser has taken the count on its behalf.
  bool isGranted = false;
  /// When it began to wait, if a profile or a metric wants to know.
  int64_t since = 0;

  // Only for the first waiter of a semaphore.
  Waiter *last = this;
  Waiter *children[2] = {};

  /// Takes over the place of `first` in the tree.
  void succeed(const Waiter &first) {
    children[0] = first.children[0];
    children[1] = first.children[1];
  }
};

/// A digital search tree of first waiters: the bits of an address's hash choose
/// the path, so it stays shallow without being rebalanced.
struct alignas(cacheLineSize) Bucket {
  SpinLock lock;
  /// Raised before a waiter's last look at the count, and read after a release
  /// has raised the count. Both are sequentially consistent.
  std::atomic<uint32_t> waiters;
  Waiter *root = nullptr;

  Waiter *&find(const Semaphore *semaphore);
  void add(Waiter &waiter, bool goesFirst);
  Waiter *take(const Semaphore *semaphore);
};

} // namespace

static constexpr int bucketBits = 8;
static constinit Bucket buckets[1 << bucketBits];

static uint64_t hash(const Semaphore *semaphore) {
  return reinterpret_cast<uintptr_t>(semaphore) * 0x9e3779b97f4a7c15;
}

static Bucket &bucketOf(const Semaphore *semaphore) {
  return buckets[hash(semaphore) >> (64 - bucketBits)];
}

Waiter *&Bucket::find(const Semaphore *semaphore) {
  Waiter **link = &root;
  for (uint64_t path = hash(semaphore) << bucketBits;
       *link && (*link)->semaphore != semaphore; path <<= 1)
    link = &(*link)->children[path >> 63];
  return *link;
}

void Bucket::add(Waiter &waiter, bool goesFirst) {
  Waiter *&first = find(waiter.semaphore);
  if (!first) {
    first = &waiter;
  } else if (goesFirst) {
    waiter.succeed(*first);
    waiter.last = first->last;
    waiter.next = std::exchange(first, &waiter);
  } else {
    std::exchange(first->last, &waiter)->next = &waiter;
  }
}

Waiter *Bucket::take(const Semaphore *semaphore) {
  Waiter *&link = find(semaphore);
  Waiter *first = link;
  if (!first)
    return nullptr;
  Waiter *heir = first->next;
  if (heir) {
    heir->last = first->last;
  } else {
    // Any leaf below shares the path to this place.
    Waiter **leaf = &link;
    while ((*leaf)->children[0] || (*leaf)->children[1])
      leaf = &(*leaf)->children[(*leaf)->children[0] ? 0 : 1];
    heir = std::exchange(*leaf, nullptr);
    if (heir == first)
      return first;
  }
  heir->succeed(*first);
  link = heir;
  return first;
}

static bool tryAcquire(Semaphore &semaphore) {
  uint32_t count = semaphore.load();
  while (count != 0 && !semaphore.compare_exchange_weak(count, count - 1)) {
  }
  return count != 0;
}

static bool isMutex(WaitReason reason) {
  return reason == WaitReason::MutexLock || reason == WaitReason::RWMutexLock ||
         reason == WaitReason::RWMutexRLock;
}

extern "C" {

void gort_semaphore_acquire(Semaphore *semaphore, bool goesFirst,
                            WaitReason reason) {
  Bucket &bucket = bucketOf(semaphore);
  while (!tryAcquire(*semaphore)) {
    bucket.lock.lock();
    ++bucket.waiters;
    if (tryAcquire(*semaphore)) {
      --bucket.waiters;
      return bucket.lock.unlock();
    }
    Goroutine &self = beginWait(reason);
    Waiter waiter = {semaphore, &self};
    if ((profile::mutexRate || measuresWaits) && isMutex(reason)) [[unlikely]]
      waiter.since = nanotime();
    bucket.add(waiter, goesFirst);
    bucket.lock.unlock();
    PlainWait wait(self, semaphore);
    park(self);
    if (waiter.isGranted)
      return;
  }
}

/// With `handsOver`, the first waiter gets the count and runs at once.
void gort_semaphore_release(Semaphore *semaphore, bool handsOver) {
  Bucket &bucket = bucketOf(semaphore);
  ++*semaphore;
  if (bucket.waiters.load() == 0)
    return;
  bucket.lock.lock();
  Waiter *waiter = bucket.take(semaphore);
  if (waiter)
    --bucket.waiters;
  bucket.lock.unlock();
  if (!waiter)
    return;
  if (waiter->since) [[unlikely]] {
    const int64_t waited = nanotime() - waiter->since;
    noteMutexWait(waited);
    profile::noteContention(waited);
  }
  const bool isGranted = handsOver && tryAcquire(*semaphore);
  waiter->isGranted = isGranted;
  ready(*waiter->goroutine);
  if (isGranted)
    yieldToRunNext();
}

bool gort_can_spin(int64_t attempts) {
  constexpr int64_t attemptLimit = 4;
  return attempts < attemptLimit && isSpinningUseful();
}

void gort_spin() {
  for (int i = 0; i < 30; ++i)
    cpuRelax();
}

} // extern "C"

} // namespace rt
