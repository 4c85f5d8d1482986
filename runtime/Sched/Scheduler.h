// Starting, blocking and waking goroutines. docs/runtime/scheduler.md has the
// design.

#ifndef GOMLIR_RUNTIME_SCHED_SCHEDULER_H
#define GOMLIR_RUNTIME_SCHED_SCHEDULER_H

#include "runtime/Base/Clock.h"
#include "runtime/Sched/Goroutine.h"

#include <cstdint>

namespace rt {

/// Makes the calling thread the scheduler's first, and runs `main` on it as
/// goroutine 1.
[[noreturn]] void runScheduler(const FuncValue &main);

/// Where a new goroutine comes from.
struct Origin {
  uintptr_t pc = 0;
  uint64_t parentId = 0;
  void *labels = nullptr;
  Bubble *bubble = nullptr;
  bool isSystem = false;
  bool fipsBypass = false;

  /// A go statement of the running goroutine.
  static Origin at(const void *returnAddress) {
    const Goroutine &parent = *currentGoroutine();
    return {.pc = reinterpret_cast<uintptr_t>(returnAddress),
            .parentId = parent.id,
            .labels = parent.roots.labels,
            .bubble = parent.roots.bubble,
            .fipsBypass = parent.fipsBypass};
  }
};

/// Starts a goroutine that calls a func(). The thread has a processor.
void spawn(const FuncValue &function, const Origin &origin);

// Blocking takes three steps: `beginWait`; making the goroutine known to
// whoever will wake it, and releasing any lock; `park`. Each such wait is ended
// by exactly one `ready`, which may come before `park` does.

inline Goroutine &beginWait(WaitReason reason) {
  Goroutine &self = *currentGoroutine();
  self.waitReason = reason;
  self.since = recentTime;
  // Whatever publishes the goroutine orders this before the waker's store.
  self.status.store(Status::Waiting, std::memory_order_relaxed);
  return self;
}

/// Runs other goroutines until this one's wait has ended.
void park(Goroutine &self);

[[noreturn]] void parkForever(WaitReason reason);

/// Ends a wait. The goroutine is the next to run on the caller's processor. Any
/// thread may call this, on any stack, even while the world is stopped.
void ready(Goroutine &goroutine);

/// Lets other goroutines run.
void yield();

/// For a goroutine that should use only spare time: looks for work as an idle
/// processor would. Returns whether yielding would let anything else run.
bool findOtherWork();

/// Gives the rest of the time slice to the goroutine that was last readied.
void yieldToRunNext();

/// Bracket a call that may block. The caller's frame may go on changing between
/// them, but must gain no pointer into the heap.
void enterSyscall() GO_SYMBOL("runtime.entersyscall");
void exitSyscall() GO_SYMBOL("runtime.exitsyscall");

/// Within a system call that is sure to block: hands the processor over now.
void expectLongSyscall();

/// Whether waiting in a loop could pay: another thread can make progress, and
/// this one has nothing else to run.
bool isSpinningUseful();

/// Keeps the running goroutine from being preempted until the matching `unpin`,
/// and returns the index of its processor. Nests. It must not block meanwhile.
uint32_t pin();
void unpin();

/// Whether the running goroutine must neither block nor stop the world: it is
/// pinned, has stopped the world already, or is printing.
bool isPinned();

/// GOMAXPROCS.
uint32_t processorCount();
void setProcessorCount(int64_t count);

/// The number of cores that the process could use when it started.
uint32_t coreCount();

/// Says whether the running goroutine works for the runtime.
void setSystem(bool isSystem);

/// Live goroutines, without the runtime's own.
int64_t userGoroutineCount();

/// The number of threads that exist.
uint32_t threadCount();

/// For a dying program: halts for good the goroutines that soon reach a
/// safepoint, and clears their `isOnStack`.
void freezeWorld();

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_SCHEDULER_H
