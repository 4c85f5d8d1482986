// The goroutine, block and mutex profiles.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Walk.h"

#include <algorithm>

namespace rt::profile {
namespace {

/// The sum of the events at one stack. runtime/go/runtime/profile.go reads
/// these without the lock, so only the two sums ever change.
struct Tally {
  Tally *older;
  Relaxed<int64_t> count;
  Relaxed<int64_t> nanoseconds;
  const uintptr_t *stack;
  size_t depth;
  Tally *nextInBucket;
};

class Tallies {
public:
  /// Adds to the tally of the running goroutine's stack.
  void add(int64_t count, int64_t nanoseconds);
  Tally *newest() const { return newestTally.load(); }

private:
  static constexpr int bucketBits = 10;
  Tally &find(std::span<const uintptr_t> stack);

  Mutex lock;
  std::atomic<Tally *> newestTally;
  Tally *buckets[1 << bucketBits] = {};
};

} // namespace

constinit Relaxed<int64_t> blockRate;
constinit Relaxed<int64_t> mutexRate;
static constinit Tallies blockTallies;
static constinit Tallies mutexTallies;

size_t depthLimit() {
  static constinit Relaxed<int64_t> limit = -1;
  if (limit < 0)
    onSystemStack([] {
      limit =
          std::clamp<int64_t>(debugSetting("profstackdepth", 128), 0, maxDepth);
    });
  return limit;
}

/// Whether a frame is part of how package sync waits, rather than of why.
static bool isMachinery(uintptr_t counter) {
  const std::optional<Location> location = Location::find(counter - 1);
  const std::string_view name = location ? location->source().name() : "";
  return name.starts_with("runtime.") || name.starts_with("internal/sync.") ||
         name.starts_with("sync.runtime_");
}

Tally &Tallies::find(std::span<const uintptr_t> stack) {
  uint64_t hash = 0;
  for (uintptr_t pc : stack)
    hash = (hash ^ pc) * 0x9e3779b97f4a7c15;
  Tally *&bucket = buckets[hash >> (64 - bucketBits)];
  for (Tally *tally = bucket; tally; tally = tally->nextInBucket)
    if (std::ranges::equal(stack, std::span(tally->stack, tally->depth)))
      return *tally;

  auto *copy =
      static_cast<uintptr_t *>(allocatePermanent(stack.size_bytes(), wordSize));
  std::ranges::copy(stack, copy);
  Tally &tally = *makePermanent<Tally>();
  tally.older = newest();
  tally.stack = copy;
  tally.depth = stack.size();
  tally.nextInBucket = bucket;
  newestTally.store(bucket = &tally);
  return tally;
}

void Tallies::add(int64_t count, int64_t nanoseconds) {
  if (depthLimit() == 0)
    return;
  onSystemStack([&] {
    const Goroutine &self = *currentGoroutine();
    constexpr size_t maxMachinery = 8;
    uintptr_t room[maxDepth + maxMachinery];
    std::span stack = collectStack(self, stoppedFrame(self),
                                   {room, depthLimit() + maxMachinery});
    while (stack.size() > 1 && isMachinery(stack.front()))
      stack = stack.subspan(1);
    stack = stack.first(std::min(stack.size(), depthLimit()));
    LockGuard guard(lock);
    Tally &tally = find(stack);
    tally.count += count;
    tally.nanoseconds += nanoseconds;
  });
}

static bool isSynchronization(WaitReason reason) {
  switch (reason) {
  case WaitReason::IOWait:
  case WaitReason::Sleep:
  case WaitReason::FinalizerWait:
  case WaitReason::CleanupWait:
  case WaitReason::GCWait:
  case WaitReason::GCWorker:
  case WaitReason::ProcessorUpdate:
  case WaitReason::BubbleRun:
  case WaitReason::BubbleWait:
    return false;
  default:
    return true;
  }
}

void noteBlocked(WaitReason reason, int64_t nanoseconds) {
  const int64_t rate = blockRate;
  if (rate <= 0 || !isSynchronization(reason))
    return;
  // A short wait is sampled less often, and so stands for several.
  nanoseconds = std::max<int64_t>(nanoseconds, 1);
  if (nanoseconds >= rate)
    blockTallies.add(1, nanoseconds);
  else if (currentThread()->random.next() % rate <
           static_cast<uint64_t>(nanoseconds))
    blockTallies.add(rate / nanoseconds, rate);
}

void noteContention(int64_t nanoseconds) {
  const int64_t rate = mutexRate;
  if (rate > 0 && currentThread()->random.next() % rate == 0)
    mutexTallies.add(rate, rate * nanoseconds);
}

struct GoroutineSample {
  /// Negative if the record holds no goroutine of the program's.
  int64_t depth;
  void *labels;
};

extern "C" {

size_t gort_profile_depth() { return depthLimit(); }

void gort_set_block_rate(int64_t rate) { blockRate = rate; }

/// Returns the old rate, and keeps it if `rate` is negative.
int64_t gort_set_mutex_rate(int64_t rate) {
  const int64_t old = mutexRate;
  if (rate >= 0)
    mutexRate = rate;
  return old;
}

void gort_note_blocked(int64_t nanoseconds) {
  noteBlocked(WaitReason::Semaphore, nanoseconds);
}

const void *gort_block_tallies() { return blockTallies.newest(); }
const void *gort_mutex_tallies() { return mutexTallies.newest(); }

size_t gort_goroutine_records() { return goroutineRecordCount(); }

/// With the world stopped, stores the stack of a record's goroutine.
GoroutineSample gort_goroutine_stack(size_t record, uintptr_t *room) {
  const Goroutine &goroutine = goroutineRecord(record);
  int64_t depth = -1;
  if (!goroutine.isDead() && !goroutine.isSystem) {
    onSystemStack([&] {
      depth = std::ssize(collectStack(goroutine, stoppedFrame(goroutine),
                                      {room, depthLimit()}));
    });
  }
  return {depth, depth < 0 ? nullptr : goroutine.roots.labels};
}

} // extern "C"

} // namespace rt::profile
