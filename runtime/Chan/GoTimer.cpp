#include "runtime/Chan/GoTimer.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Sched/Bubble.h"

#include <new>

namespace rt {
namespace {

/// A time.Time. Its encoding is specific to Go 1.26.
struct GoTime {
  uint64_t wall;
  int64_t extension;
  const void *location;
};

} // namespace

// What package time tells about itself.
static const void *const *localLocation;
static int64_t monotonicOrigin;
static uintptr_t afterFuncPc;

/// What time.Now returned, or would have, at the monotonic time `when`.
static GoTime timeAt(int64_t when, bool isInBubble) {
  constexpr int64_t day = 86400;
  constexpr int64_t secondsFromYear1 = 719162 * day;
  constexpr int64_t secondsFrom1885 = 31045 * day;
  constexpr uint64_t hasMonotonic = uint64_t{1} << 63;
  constexpr int nanosecondBits = 30;
  constexpr int secondBits = 33;

  const int64_t wall = isInBubble ? when : wallTime() - (nanotime() - when);
  const auto nanoseconds = static_cast<uint64_t>(wall % second);
  const auto seconds = static_cast<uint64_t>(wall / second + secondsFrom1885);
  if (isInBubble || seconds >> secondBits)
    return {nanoseconds, wall / second + secondsFromYear1, *localLocation};
  return {hasMonotonic | seconds << nanosecondBits | nanoseconds,
          when - monotonicOrigin, *localLocation};
}

GoTimer *GoTimer::create(Channel *channel, const FuncValue *function,
                         bool isSynchronous) {
  // `channel`, `Timer::queue`, `target` and `function`.
  alignas(wordSize) static constexpr uint8_t mask[wordSize] = {0b110'0101};
  static constexpr Type shape = {.size = sizeof(GoTimer),
                                 .ptrBytes = 7 * wordSize,
                                 .align = alignof(GoTimer),
                                 .gcData = mask};
  static_assert(sizeof(GoTimerHeader) == 2 * wordSize &&
                sizeof(Timer) == 3 * wordSize);

  auto *timer = new (heap::allocate(sizeof(GoTimer), &shape)) GoTimer;
  heap::storePointer(timer->target, channel);
  heap::storePointer(timer->function, function);
  timer->isInBubble = currentBubble() != nullptr;
  if (isSynchronous)
    heap::storePointer(channel->timer, timer);
  return timer;
}

int64_t GoTimer::readClock() const {
  return isInBubble ? currentBubble()->now() : nanotime();
}

void GoTimer::update() {
  if (when == 0 || (isSynchronous() && target->receivers.empty()))
    cancel();
  else if (!isSet())
    schedule(when, isInBubble);
}

void GoTimer::fireIfDue(int64_t now) {
  if (when == 0 || when > now)
    return;
  if (target) {
    // A value that finds the buffer full is dropped.
    GoTime value = timeAt(when, isInBubble);
    if (Goroutine *receiver = target->trySend(&value).partner)
      ready(*receiver);
  } else {
    check(function != nullptr, "go of nil func value");
    spawn(*function, {.pc = afterFuncPc,
                      .bubble = isInBubble ? currentBubble() : nullptr});
  }

  // A ticker skips the ticks that it has missed.
  int64_t step = 0;
  if (period <= 0)
    when = 0;
  else if (__builtin_mul_overflow(period, (now - when) / period + 1, &step) ||
           __builtin_add_overflow(when, step, &when))
    when = never;
  cancel();
  update();
}

void GoTimer::expire(Timer &timer, int64_t now) {
  auto &self = static_cast<GoTimer &>(timer);
  LockGuard guard(self.getLock());
  // A queue counts the end of time as just before it.
  self.fireIfDue(now == never - 1 ? never : now);
}

void GoTimer::catchUp() {
  if (when != 0)
    fireIfDue(readClock());
}

bool GoTimer::reset(int64_t newWhen, int64_t newPeriod) {
  if (isInBubble && !currentBubble())
    fatal(newWhen ? "reset of synctest timer from outside bubble"
                  : "stop of synctest timer from outside bubble");
  LockGuard guard(getLock());
  bool wasPending = when != 0;
  if (isSynchronous())
    wasPending |= target->drain();
  when = newWhen;
  period = newPeriod;
  cancel();
  // A bubble's clock is looked at only when the bubble is idle.
  if (isInBubble && !target)
    catchUp();
  update();
  return wasPending;
}

extern "C" {

void gort_timer_describe(const void *const *local, int64_t origin,
                         const FuncValue *goFunc) {
  localLocation = local;
  monotonicOrigin = origin;
  afterFuncPc = reinterpret_cast<uintptr_t>(goFunc->code) + 1;
}

GoTimer *gort_timer_create(Channel *channel, const FuncValue *function,
                           bool isSynchronous) {
  return GoTimer::create(channel, function, isSynchronous);
}

bool gort_timer_reset(GoTimer *timer, int64_t when, int64_t period) {
  return timer->reset(when, period);
}

} // extern "C"

} // namespace rt
