#ifndef GOMLIR_RUNTIME_SCHED_BUBBLE_H
#define GOMLIR_RUNTIME_SCHED_BUBBLE_H

#include "runtime/Base/Lock.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Time/Timer.h"

namespace rt {

/// A group of goroutines under testing/synctest. It has a clock of its own,
/// which moves only when all of them wait durably. Bubbles live in the heap.
class Bubble {
public:
  /// How a bubble ended.
  enum class Outcome : uint8_t { Finished, Deadlocked, LeftBlocked };

  /// Runs `main` in a new bubble, and drives its clock until nothing can run.
  /// Stores its number in `id`, unless that is null.
  static Outcome run(const FuncValue &main, const void *creator,
                     uint32_t *id = nullptr);

  /// Blocks until the others all wait durably. Fails if one already does this.
  bool waitForOthers();

  /// Counts a new goroutine, and uncounts one that is ending.
  void add();
  void remove(const Goroutine &goroutine);

  /// The bubble is idle while nothing holds it. Each goroutine does, except in
  /// a durable wait.
  void hold();
  void release();

  /// The fake time, in nanoseconds since 1970.
  int64_t now() const { return clock; }

  static void markAllTimers(heap::Marker &marker);

  const uint32_t id;
  TimerQueue timers;

private:
  explicit Bubble(uint32_t id) : id(id) {}
  void driveClock();

  /// Midnight UTC, 1 January 2000.
  Relaxed<int64_t> clock = 946'684'800'000'000'000;

  SpinLock lock;
  int64_t holds = 1;
  int64_t goroutines = 0;
  /// Null once it has ended.
  const Goroutine *main = nullptr;
  /// Who is to be woken when the bubble is next idle.
  Goroutine *sleepingRoot = nullptr;
  Goroutine *sleepingWaiter = nullptr;
  bool hasWaiter = false;
  Bubble *nextRunning = nullptr;
};

inline Bubble *currentBubble() { return currentGoroutine()->roots.bubble; }

/// Zero outside bubbles.
inline uint32_t currentBubbleId() {
  Bubble *bubble = currentBubble();
  return bubble ? bubble->id : 0;
}

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_BUBBLE_H
