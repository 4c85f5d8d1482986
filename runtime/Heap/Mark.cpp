#include "runtime/Heap/Mark.h"

#include "runtime/Heap/Roots.h"
#include "runtime/Heap/Specials.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Sched/World.h"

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

/// Deals the indexes below a bound to several threads, a batch at a time.
class Dealer {
public:
  explicit Dealer(size_t bound) : bound(bound) {}

  /// Calls `visit` on the indexes that no other thread gets.
  template <typename Visit>
  void take(Marker &marker, Visit visit) {
    constexpr size_t batchSize = 64;
    for (size_t first; (first = next.fetch_add(batchSize)) < bound;) {
      for (size_t i = first; i < std::min(bound, first + batchSize); ++i)
        visit(i);
      marker.drain();
    }
  }

private:
  const size_t bound;
  std::atomic<size_t> next = 0;
};

std::atomic<RootSource *> sources;

} // namespace

void addRootSource(RootSource &source) {
  // No collection can start between the two steps.
  source.next = sources.exchange(&source);
}

static void scanGoroutine(Marker &marker, const Goroutine &goroutine) {
  if (goroutine.isDead())
    return;
  markRange(marker, &goroutine.roots, &goroutine.roots + 1);
  forEachStackRange(goroutine,
                    [&](const uintptr_t *begin, const uintptr_t *end) {
                      marker.scanFrames(begin, end);
                    });
}

Census markHeap(Epoch epoch, uint32_t workers) {
  WorkPool pool;
  Dealer goroutines(goroutineRecordCount());
  Dealer variables(variablesEnd - variablesBegin);
  SpinLock censusLock;
  Census census;

  // Marking cannot end before the first worker has dealt with its own roots.
  pool.join();
  runInParallel(workers, [&](uint32_t worker) {
    if (worker != 0 && !pool.join())
      return;
    Marker marker(pool, epoch);
    if (worker == 0) {
      for (RootSource *source = sources; source; source = source->next)
        source->mark(marker);
      markSpecials(marker);
    }
    goroutines.take(
        marker, [&](size_t i) { scanGoroutine(marker, goroutineRecord(i)); });
    variables.take(marker, [&](size_t i) {
      marker.scanVariable(variablesBegin[i].address, variablesBegin[i].shape);
    });
    marker.finish();
    if (worker == 0)
      resolveSpecials(marker);
    LockGuard guard(censusLock);
    census += marker.getCensus();
  });
  return census;
}

} // namespace rt::heap
