// The record of a goroutine. Records lie outside the heap; they are reused but
// never freed.

#ifndef GOMLIR_RUNTIME_SCHED_GOROUTINE_H
#define GOMLIR_RUNTIME_SCHED_GOROUTINE_H

#include "runtime/Base/Relative.h"
#include "runtime/Base/Types.h"
#include "runtime/Sched/Status.h"
#include "runtime/Stack/Context.h"

#include <atomic>
#include <cstdint>
#include <string_view>

namespace rt {

struct Ancestor;
class Bubble;
class PlainWait;

/// A goroutine gets its stack when it first runs: until then `segment` is null.
struct alignas(cacheLineSize) Goroutine : Context {
  std::atomic<Status> status = Status::Dead;
  WaitReason waitReason = {};
  /// Set until the thread that ran it has saved its registers. A goroutine can
  /// be woken, and be in a run queue, before that.
  std::atomic<bool> isOnStack = false;
  /// Works for the runtime, so NumGoroutine and tracebacks leave it out.
  bool isSystem = false;
  /// State that package crypto keeps for each goroutine.
  uint8_t fipsIndicator = 0;
  bool fipsBypass = false;
  /// Counts the times it became runnable, of which some are timed.
  uint8_t wakeUps = 0;
  bool isTimed = false;
  /// The signal of its last real fault, and the signal's code.
  uint8_t faultSignal = 0;
  uint8_t faultCode = 0;
  /// The last marking that scanned it; see `heap::admit`.
  std::atomic<uint8_t> scannedIn = 0;
  /// It is calling a function that is marked `#cgo nocallback`.
  bool forbidsCallbacks = false;
  /// The return address of its go statement.
  ImageAddress creatorPc;

  /// The link of whichever queue or free list it is in.
  Goroutine *next = nullptr;
  /// The only thread that may run it, after LockOSThread.
  Thread *lockedThread = nullptr;

  uint64_t id = 0;
  /// The creator's id, or zero.
  uint64_t parentId = 0;
  Ancestor *ancestors = nullptr;
  /// When it began to wait or entered a system call; or, if `isTimed`, when it
  /// became runnable.
  int64_t since = 0;
  uintptr_t faultAddress = 0;
  const PlainWait *plainWait = nullptr;

  /// All its pointers into the heap, apart from those on its stack.
  struct Roots {
    /// What it runs. Null once it has started.
    const FuncValue *function;
    /// The labels of runtime/pprof.
    void *labels;
    Bubble *bubble;
  } roots = {};

  bool isDead() const {
    return status.load(std::memory_order_relaxed) == Status::Dead;
  }

  /// As a traceback spells it: "running", "chan receive" and so on.
  std::string_view describeState() const;
};

/// While it lives, the C++ frames on top of the running goroutine's stack need
/// no pointers into the heap but these. The gaps in such frames hold old words,
/// and so a collection that scrubs stacks leaves the frames out.
class PlainWait {
public:
  explicit PlainWait(Goroutine &self, const void *first = nullptr,
                     const void *second = nullptr)
      : pointers{first, second}, self(self) {
    self.plainWait = this;
  }
  PlainWait(const PlainWait &) = delete;
  PlainWait &operator=(const PlainWait &) = delete;
  ~PlainWait() { self.plainWait = nullptr; }

  const void *const pointers[2];

private:
  Goroutine &self;
};

/// All records. It is declared here for a debugger's sake.
struct GoroutineTable {
  static constexpr size_t perChunk = 4096;

  /// Readers of `chunks` acquire this.
  std::atomic<size_t> count;
  Goroutine *chunks[size_t{1} << 16];
};
extern GoroutineTable goroutineTable;

/// The number of records, dead ones included. It only grows. Neither this nor
/// `goroutineRecord` takes a lock.
size_t goroutineRecordCount();
Goroutine &goroutineRecord(size_t index);

/// Visits each live goroutine. The view is exact if the world is stopped.
template <typename Visit>
void forEachGoroutine(Visit &&visit) {
  for (size_t i = 0, count = goroutineRecordCount(); i < count; ++i)
    if (Goroutine &goroutine = goroutineRecord(i); !goroutine.isDead())
      visit(goroutine);
}

/// The number that a traceback shows for a synctest bubble.
uint64_t bubbleId(const Bubble &bubble);

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_GOROUTINE_H
