// Timers. Each processor has a queue of them, and so has each synctest bubble.

#ifndef GOMLIR_RUNTIME_TIME_TIMER_H
#define GOMLIR_RUNTIME_TIME_TIMER_H

#include "runtime/Base/Lock.h"
#include "runtime/Base/Vector.h"
#include "runtime/Heap/Roots.h"

#include <atomic>
#include <cstdint>

namespace rt {

class TimerQueue;

inline constexpr int64_t never = INT64_MAX;

/// Part of some larger object, whose lock guards all calls on the timer. A
/// queue keeps that object alive.
class Timer {
public:
  /// Runs on a thread that has a processor, with no lock held. The timer has
  /// left its queue, but may have been cancelled or set again since: the
  /// function must take the object's lock and see whether anything is due.
  using Expire = void (*)(Timer &timer, int64_t now);

  constexpr explicit Timer(Expire expire) : expire(expire) {}

  /// Queues the timer by the real clock, or by that of the caller's bubble.
  void schedule(int64_t when, bool inBubble = false);
  void cancel();

  /// Whether it was scheduled, and not cancelled since.
  bool isSet() const { return queue != nullptr; }

private:
  friend class TimerQueue;
  static constexpr size_t unqueued = SIZE_MAX;

  /// First, for the sake of shapes: a bubble's queue is in the heap.
  TimerQueue *queue = nullptr;
  Expire expire;
  /// Guarded by the queue's lock.
  size_t position = unqueued;
};

/// A 4-ary heap.
class TimerQueue {
public:
  int64_t earliest() const { return first.load(); }

  /// Returns whether the timer is now the earliest.
  bool add(Timer &timer, int64_t when);
  void remove(Timer &timer);

  /// Expires the timers that are due. Returns whether there were any.
  bool run(int64_t now);

  /// Expires the earliest timers, in a random order. For one caller at a time.
  void runEarliestShuffled(int64_t now);

  void clear();
  /// The program may be running.
  void mark(heap::Marker &marker);

private:
  struct Entry {
    int64_t when;
    Timer *timer;
  };
  static constexpr size_t arity = 4;

  Timer *takeDue(int64_t now);
  void removeAt(size_t position);
  void settle(size_t position, Entry entry);
  void publishEarliest();

  std::atomic<int64_t> first = never;
  SpinLock lock;
  Vector<Entry> entries;
  /// The scratch space of `runEarliestShuffled`.
  Vector<Timer *> ties;
};

/// Supplied by the scheduler: sees that some thread is awake at `when`.
void noteEarlierTimer(int64_t when);

/// The monotonic clock of the running goroutine, which is fake in a bubble.
int64_t goroutineTime();

/// Blocks the running goroutine.
void sleep(int64_t nanoseconds);

} // namespace rt

#endif // GOMLIR_RUNTIME_TIME_TIMER_H
