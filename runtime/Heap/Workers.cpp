// Workers are ordinary goroutines of the system's. One has a processor to
// itself for as long as nothing else wants it, and otherwise takes a third of
// its time.

#include "runtime/Heap/Workers.h"

#include "runtime/Base/Clock.h"
#include "runtime/Heap/Collector.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Heap/Pacer.h"
#include "runtime/Heap/Pages.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Stack/Segments.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace rt::heap {
namespace {

constexpr int64_t collectionPeriod = 120 * second;
/// With no collection for so long, the heap shrinks to what its goal needs.
constexpr int64_t releaseDelay = 5 * second;
/// The longest that a worker keeps another goroutine from running.
constexpr int64_t longestShare = 2 * millisecond;

struct Release {
  /// How much the heap may keep.
  uint64_t bytes;
  /// Whether that is worth breaking up huge pages.
  bool isUrgent;
};

/// A goroutine looks at the demand and joins a list under the lock, and whoever
/// changes the demand takes the lock afterwards. So no wake-up is lost.
struct {
  SpinLock lock;
  GoroutineList waiters;
  GoroutineList sleepingWorkers;
  uint32_t awakeWorkers = 0;

  // The chores that are due.
  std::optional<Release> release;
  bool periodHasPassed = false;

  // What `tend` is waiting for.
  int64_t collectionTime = never;
  int64_t releaseTime = never;
  Release lateRelease = {};
} shared;

Relaxed<bool> collectsPeriodically;

} // namespace

void setPeriodicCollection(bool isOn) { collectsPeriodically = isOn; }

/// `pause` is called between steps of some hundred microseconds.
template <typename Pause>
static void releaseMemory(Release release, Role role, Pause pause) {
  auto repeat = [&](auto step) {
    bool hasMore = true;
    while (hasMore) {
      const int64_t start = nanotime();
      onSystemStack([&] { hasMore = step(); });
      addReleaseTime(role, nanotime() - start);
      pause();
    }
  };
  size_t page = SIZE_MAX;
  repeat([&] {
    page = releasePages(release.bytes, release.isUrgent, page);
    return page != 0;
  });
  repeat(releaseSomeSegments);
}

void releaseAllMemory() {
  releaseMemory({0, /*isUrgent=*/true}, Role::Assist, honourPreemption);
}

namespace {

/// One worker's view of its processor.
class Worker {
public:
  [[noreturn]] void run();

private:
  void pause();
  void doChoreOrSleep();

  Role role = Role::Idle;
  /// Until when it may run although other goroutines wait.
  int64_t shareEnd = 0;
};

} // namespace

void Worker::pause() {
  honourPreemption();
  const int64_t now = nanotime();
  if (now < shareEnd)
    return;
  role = Role::Idle;
  if (!findOtherWork())
    return;
  yield();
  const int64_t resumed = nanotime();
  shareEnd = resumed + std::min((resumed - now) / 2, longestShare);
  role = Role::Dedicated;
}

void Worker::doChoreOrSleep() {
  shared.lock.lock();
  if (std::optional<Release> release = std::exchange(shared.release, {})) {
    shared.lock.unlock();
    releaseMemory(*release, role, [&] { pause(); });
  } else if (std::exchange(shared.periodHasPassed, false)) {
    shared.lock.unlock();
    startCycle(Cause::Period);
  } else if (getDemand() > Demand::Met) {
    shared.lock.unlock();
  } else {
    Goroutine &self = beginWait(WaitReason::GCWorker);
    shared.sleepingWorkers.push(self);
    --shared.awakeWorkers;
    shared.lock.unlock();
    park(self);
  }
}

void Worker::run() {
  for (;;) {
    if (advanceCycle(role))
      pause();
    else
      doChoreOrSleep();
    honourPreemption();
  }
}

static void runWorker() { Worker().run(); }

/// The caller has the lock, and a processor.
static void addWorker() {
  static const FuncValue function = {reinterpret_cast<void *>(runWorker)};
  shared.sleepingWorkers.push(createSleeper(
      currentProcessor(), function, {.isSystem = true}, WaitReason::GCWorker));
}

static bool wantsAnotherWorker(Demand demand) {
  const uint32_t awake = shared.awakeWorkers;
  if (demand != Demand::Marking)
    return awake == 0 && (demand == Demand::Sweeping || shared.release ||
                          shared.periodHasPassed);
  const uint32_t processors = std::min(processorCount(), coreCount());
  const uint32_t idle = activity.idleProcessors.load();
  // Beyond the number of cores, a worker would only take time from the program.
  return awake < (processors + 3) / 4 ||
         (idle != 0 && processorCount() - idle < processors &&
          awake < processors);
}

void announceProgress() {
  GoroutineList woken;
  {
    LockGuard guard(shared.lock);
    const Demand demand = getDemand();
    if (demand != Demand::Met)
      woken = std::exchange(shared.waiters, {});
    if (wantsAnotherWorker(demand)) {
      if (Thread *thread = currentThread();
          shared.sleepingWorkers.empty() && thread && thread->processor)
        addWorker();
      if (Goroutine *worker = shared.sleepingWorkers.pop()) {
        woken.push(*worker);
        ++shared.awakeWorkers;
      }
    }
  }
  while (Goroutine *goroutine = woken.pop())
    ready(*goroutine);
}

void awaitProgress() {
  shared.lock.lock();
  if (getDemand() != Demand::Met)
    return shared.lock.unlock();
  Goroutine &self = beginWait(WaitReason::GCWait);
  shared.waiters.push(self);
  shared.lock.unlock();
  park(self);
}

void planRelease(const Pacer &pacer, const Cycle &cycle) {
  // Memory goes back by degrees, as the heap may soon be as large again.
  static uint64_t retained;
  const uint64_t goal = pacer.getGoal();
  const uint64_t limit = pacer.getHeapLimit();
  const uint64_t needed =
      cycle.cause == Cause::Period ? 0 : std::min(goal + goal / 8, limit);
  retained = std::clamp(retained - retained / 4, needed, limit);
  const bool isDue = getPageCounts().residentBytes > retained + hugePageSize ||
                     (cycle.trimsStacks && hasSegmentsToRelease());

  LockGuard guard(shared.lock);
  // The monitor could not make one.
  if (shared.awakeWorkers == 0 && shared.sleepingWorkers.empty())
    addWorker();
  if (isDue)
    shared.release = {retained, /*isUrgent=*/retained == limit};
  shared.collectionTime = cycle.markEnd + collectionPeriod;
  shared.releaseTime = cycle.markEnd + releaseDelay;
  shared.lateRelease = {needed, /*isUrgent=*/true};
}

int64_t tend(int64_t now) {
  shared.lock.lock();
  const bool releases = now >= shared.releaseTime;
  if (releases) {
    shared.release = shared.lateRelease;
    shared.releaseTime = never;
  }
  const bool isPeriodic = collectsPeriodically;
  const bool collects = isPeriodic && now >= shared.collectionTime;
  if (collects) {
    shared.periodHasPassed = true;
    shared.collectionTime = never;
  }
  const int64_t next =
      std::min(shared.releaseTime, isPeriodic ? shared.collectionTime : never);
  shared.lock.unlock();
  if (releases || collects)
    announceProgress();
  return next;
}

} // namespace rt::heap
