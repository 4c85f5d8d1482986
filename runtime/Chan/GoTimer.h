#ifndef GOMLIR_RUNTIME_CHAN_GOTIMER_H
#define GOMLIR_RUNTIME_CHAN_GOTIMER_H

#include "runtime/Chan/Channel.h"
#include "runtime/Time/Timer.h"

#include <cstdint>

namespace rt {

/// The start of a time.Timer or time.Ticker, which package time fills in.
struct GoTimerHeader {
  Channel *channel = nullptr;
  bool isInitialized = true;
};

/// A timer of package time. It sends the time on a channel or starts a
/// goroutine, without running Go code itself.
///
/// A synchronous timer, as Go has had since 1.23, is in a queue only while some
/// goroutine waits on its channel; at other times receivers look at the clock.
/// So it can be collected while it is set, and costs nothing until needed.
class GoTimer : public GoTimerHeader, private Timer {
public:
  /// One of `channel` and `function` is null.
  static GoTimer *create(Channel *channel, const FuncValue *function,
                         bool isSynchronous);

  /// Sets the timer, or stops it if `when` is zero. Returns whether it had been
  /// set, or had sent a value that now can no longer be received.
  bool reset(int64_t when, int64_t period);

  // For synchronous timers, with the channel locked.

  /// Delivers what is due, before a receive.
  void catchUp();
  /// Joins or leaves its queue, after the channel's waiters have changed.
  void update();

private:
  GoTimer() : Timer(expire) {}
  static void expire(Timer &timer, int64_t now);

  SpinLock &getLock() { return target ? target->lock : ownLock; }
  bool isSynchronous() const { return target && target->timer; }
  int64_t readClock() const;
  void fireIfDue(int64_t now);

  Channel *target = nullptr;
  const FuncValue *function = nullptr;
  /// Zero if it is stopped.
  int64_t when = 0;
  int64_t period = 0;
  SpinLock ownLock;
  bool isInBubble = false;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_CHAN_GOTIMER_H
