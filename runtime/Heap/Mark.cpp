#include "runtime/Heap/Mark.h"

#include "runtime/Base/Clock.h"
#include "runtime/Heap/Barrier.h"
#include "runtime/Heap/Marker.h"
#include "runtime/Heap/Roots.h"
#include "runtime/Heap/Specials.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Sched/World.h"
#include "runtime/Trace/Scrub.h"

#include <algorithm>
#include <atomic>

namespace rt::heap {

/// A record of the section go_roots.
struct Variable {
  uintptr_t address;
  const Type *shape;
};

extern const Variable variablesBegin[] GO_SYMBOL("__start_go_roots")
    __attribute__((weak));
extern const Variable variablesEnd[] GO_SYMBOL("__stop_go_roots")
    __attribute__((weak));

namespace {

/// Deals the indexes below a bound to several threads, a batch at a time. It
/// orders nothing: the stop in which it was reset has published the roots.
class Dealer {
public:
  constexpr explicit Dealer(size_t batchSize) : batchSize(batchSize) {}

  void reset(size_t count) {
    bound = count;
    next.store(0, std::memory_order_relaxed);
  }

  bool isEmpty() const { return next.load(std::memory_order_relaxed) >= bound; }

  /// Calls `visit` on a batch of indexes. Returns false if none was left.
  template <typename Visit>
  bool take(Visit visit) {
    if (isEmpty())
      return false;
    const size_t first = next.fetch_add(batchSize, std::memory_order_relaxed);
    for (size_t i = first; i < std::min<size_t>(bound, first + batchSize); ++i)
      visit(i);
    return first < bound;
  }

private:
  const size_t batchSize;
  Relaxed<size_t> bound;
  std::atomic<size_t> next = 0;
};

/// The value of `Goroutine::scannedIn` while a thread scans that goroutine.
constexpr uint8_t beingScanned = UINT8_MAX;

std::atomic<RootSource *> sources;

constinit Dealer runtimeRoots(1), goroutines(64), variables(64), pages(256);
StackCare stackCare;

struct alignas(cacheLineSize) {
  /// The threads within `markSome`. One gives its jobs back before it leaves,
  /// and the count's acquire and release pass that on to the last.
  std::atomic<uint32_t> markers;
  // Statistics.
  std::atomic<uint64_t> work;
  std::atomic<uint64_t> stackBytes;
  std::atomic<uint64_t> variableBytes;
} totals;

} // namespace

constinit WorkPool workPool;
uint8_t markingNumber;

void addRootSource(RootSource &source) {
  // Publishes the link to a marker, which may be running.
  source.next = sources.load(std::memory_order_relaxed);
  while (!sources.compare_exchange_weak(source.next, &source,
                                        std::memory_order_release)) {
  }
}

static void markSources(Marker &marker, bool areConcurrent) {
  for (RootSource *source = sources.load(std::memory_order_acquire); source;
       source = source->next)
    if (source->isConcurrent == areConcurrent)
      source->mark(marker);
}

/// Changes `scannedIn`, unless some thread has scanned the goroutine or is
/// doing so. Relaxed, since one that is unscanned has not run since the stop.
static bool claim(Goroutine &goroutine, uint8_t value) {
  uint8_t last = goroutine.scannedIn.load(std::memory_order_relaxed);
  return last != markingNumber && last != beingScanned &&
         goroutine.scannedIn.compare_exchange_strong(last, value,
                                                     std::memory_order_relaxed);
}

static void scanStack(Marker &marker, Goroutine &goroutine) {
  using Words = const uintptr_t *;
  Words start = nullptr;
  std::optional<GoFrame> frame =
      stackCare.scrubs ? scrubStack(goroutine) : std::nullopt;
  if (const PlainWait *wait = goroutine.plainWait; wait && frame) {
    markRange(marker, std::begin(wait->pointers), std::end(wait->pointers));
    markRange(marker, &frame->registers, &frame->registers + 1);
    start = reinterpret_cast<Words>(frame->sp);
  }
  forEachStackRange(goroutine, [&](Words begin, Words end) {
    marker.scanFrames(begin <= start && start <= end ? start : begin, end);
  });
}

static void scanGoroutine(Marker &marker, Goroutine &goroutine) {
  if (!claim(goroutine, beingScanned))
    return;
  markRange(marker, &goroutine.roots, &goroutine.roots + 1);
  scanStack(marker, goroutine);
  if (stackCare.trims)
    trimStack(goroutine);
  // The goroutine must not write to its stack before these reads are done.
  goroutine.scannedIn.store(markingNumber, std::memory_order_release);
}

static void finishTurn(Marker &marker) {
  marker.flush();
  totals.work.fetch_add(marker.getWork(), std::memory_order_relaxed);
  if (uint64_t bytes = marker.getStackBytes())
    totals.stackBytes.fetch_add(bytes, std::memory_order_relaxed);
}

void scanBeforeRunning(Goroutine &goroutine) {
  onSystemStack([&] {
    Marker marker(workPool);
    scanGoroutine(marker, goroutine);
    finishTurn(marker);
    for (Backoff backoff;
         goroutine.scannedIn.load(std::memory_order_acquire) != markingNumber;)
      backoff.pause();
  });
}

void beginMarking(StackCare care) {
  // A new record holds zero, and any other the last number.
  markingNumber = markingNumber % (beingScanned - 1) + 1;
  stackCare = care;
  totals.work = totals.stackBytes = totals.variableBytes = 0;
  runtimeRoots.reset(1);
  goroutines.reset(goroutineRecordCount());
  variables.reset(variablesEnd - variablesBegin);
  pages.reset(hasAnySpecial() ? getSpanTable().size / pageSize : 0);
  setMarking(true);

  Marker marker(workPool);
  markSources(marker, /*areConcurrent=*/false);
  finishTurn(marker);
}

/// Scans a batch of roots. Returns false if none was left.
static bool scanSomeRoots(Marker &marker) {
  uint64_t variableBytes = 0;
  auto scanVariable = [&](size_t index) {
    const auto [address, shape] = variablesBegin[index];
    variableBytes += shape->ptrBytes;
    marker.scanValue(address, shape);
  };
  if (variables.take(scanVariable)) {
    totals.variableBytes.fetch_add(variableBytes, std::memory_order_relaxed);
    return true;
  }

  auto scanRecord = [&](size_t index) {
    marker.addWork(1);
    // A goroutine that starts during the marking has nothing to add to it.
    if (Goroutine &goroutine = goroutineRecord(index); goroutine.isDead())
      claim(goroutine, markingNumber);
    else
      scanGoroutine(marker, goroutine);
  };
  auto scanPage = [&, table = getSpanTable()](size_t page) {
    marker.addWork(1);
    if (Span *span = table.getSpan(page);
        span && span->base == table.base + page * pageSize)
      markSpecials(marker, *span);
  };
  auto scanRuntime = [&](size_t) {
    markSources(marker, /*areConcurrent=*/true);
    markLooseSpecials(marker);
  };
  return goroutines.take(scanRecord) || pages.take(scanPage) ||
         runtimeRoots.take(scanRuntime);
}

static bool hasWork() {
  return !workPool.isEmpty() || !variables.isEmpty() || !goroutines.isEmpty() ||
         !pages.isEmpty() || !runtimeRoots.isEmpty();
}

bool isMarkingElsewhere() {
  return !hasWork() && totals.markers.load(std::memory_order_acquire) != 0;
}

Progress markSome(uint64_t work, int64_t deadline) {
  // Some tens of microseconds.
  constexpr uint64_t workBetweenLooks = 4096;
  if (isMarkingElsewhere())
    return Progress::Elsewhere;

  totals.markers.fetch_add(1, std::memory_order_acq_rel);
  Marker marker(workPool);
  for (bool isBusy = true; isBusy;) {
    const uint64_t limit = std::min(work, marker.getWork() + workBetweenLooks);
    // Roots go first, or a goroutine would more often have to scan itself.
    while (isBusy && marker.getWork() < limit)
      isBusy = scanSomeRoots(marker) || marker.drain(limit) || marker.refill();
    if (marker.getWork() >= work || nanotime() >= deadline)
      break;
  }
  finishTurn(marker);
  return totals.markers.fetch_sub(1, std::memory_order_acq_rel) == 1 &&
                 !hasWork()
             ? Progress::Complete
             : Progress::Partial;
}

bool markStopped(uint32_t workers, int64_t deadline) {
  emptyLogs();
  runInParallel(workers, [&](uint32_t) {
    while (markSome(UINT64_MAX, deadline) != Progress::Complete &&
           nanotime() < deadline)
      for (Backoff backoff; isMarkingElsewhere();)
        backoff.pause();
  });
  return !hasWork();
}

MarkTotals getMarkTotals() {
  return {totals.work.load(std::memory_order_relaxed),
          totals.stackBytes.load(std::memory_order_relaxed),
          totals.variableBytes.load(std::memory_order_relaxed)};
}

} // namespace rt::heap
