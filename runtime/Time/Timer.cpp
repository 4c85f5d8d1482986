#include "runtime/Time/Timer.h"

#include "runtime/Base/Clock.h"
#include "runtime/Heap/Barrier.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/Processor.h"

#include <algorithm>
#include <utility>

namespace rt {

void Timer::schedule(int64_t when, bool inBubble) {
  cancel();
  when = std::clamp<int64_t>(when, 1, never - 1);
  if (inBubble)
    currentBubble()->timers.add(*this, when);
  else if (currentProcessor().timers.add(*this, when))
    noteEarlierTimer(when);
}

void Timer::cancel() {
  if (queue)
    std::exchange(queue, nullptr)->remove(*this);
}

/// Puts `entry` in the heap, starting from the vacant `position`.
void TimerQueue::settle(size_t position, Entry entry) {
  auto fill = [&](const Entry &source) {
    heap::shade(source.timer);
    entries[position] = source;
    source.timer->position = position;
  };
  while (position > 0) {
    size_t parent = (position - 1) / arity;
    if (entries[parent].when <= entry.when)
      break;
    fill(entries[parent]);
    position = parent;
  }
  for (size_t child = 0; (child = position * arity + 1) < entries.size();) {
    Entry *end = entries.begin() + std::min(child + arity, entries.size());
    Entry *least =
        std::ranges::min_element(&entries[child], end, {}, &Entry::when);
    if (entry.when <= least->when)
      break;
    fill(*least);
    position = least - entries.begin();
  }
  fill(entry);
}

void TimerQueue::publishEarliest() {
  int64_t when = entries.empty() ? never : entries[0].when;
  // Only an earlier time must be seen at once by a thread that is going idle.
  if (when < first.load(std::memory_order_relaxed))
    first.store(when);
  else
    first.store(when, std::memory_order_relaxed);
}

bool TimerQueue::add(Timer &timer, int64_t when) {
  LockGuard guard(lock);
  timer.queue = this;
  entries.push({});
  settle(entries.size() - 1, {when, &timer});
  publishEarliest();
  return timer.position == 0;
}

void TimerQueue::removeAt(size_t position) {
  heap::shade(entries[position].timer);
  entries[position].timer->position = Timer::unqueued;
  Entry last = entries.pop();
  if (position < entries.size())
    settle(position, last);
  publishEarliest();
}

void TimerQueue::remove(Timer &timer) {
  LockGuard guard(lock);
  if (timer.position != Timer::unqueued)
    removeAt(timer.position);
}

Timer *TimerQueue::takeDue(int64_t now) {
  if (earliest() > now)
    return nullptr;
  LockGuard guard(lock);
  if (entries.empty() || entries[0].when > now)
    return nullptr;
  Timer *timer = entries[0].timer;
  removeAt(0);
  return timer;
}

bool TimerQueue::run(int64_t now) {
  bool ranAny = false;
  for (; Timer *timer = takeDue(now); ranAny = true)
    timer->expire(*timer, now);
  return ranAny;
}

void TimerQueue::runEarliestShuffled(int64_t now) {
  const int64_t when = earliest();
  while (Timer *timer = takeDue(when))
    ties.push(timer);
  while (!ties.empty()) {
    std::swap(ties[currentThread()->random.below(ties.size())],
              ties[ties.size() - 1]);
    Timer &timer = *ties.pop();
    timer.expire(timer, now);
  }
}

void TimerQueue::clear() {
  LockGuard guard(lock);
  for (const Entry &entry : entries) {
    heap::shade(entry.timer);
    entry.timer->position = Timer::unqueued;
  }
  entries.release();
  ties.release();
  publishEarliest();
}

void TimerQueue::mark(heap::Marker &marker) {
  // Entries may move between the steps, but are then shaded.
  constexpr size_t step = 256;
  for (size_t first = 0;; first += step) {
    Timer *timers[step];
    size_t count = 0;
    lock.lock();
    for (; count < step && first + count < entries.size(); ++count)
      timers[count] = entries[first + count].timer;
    lock.unlock();
    heap::markRange(marker, timers, timers + count);
    if (count < step)
      return;
  }
}

int64_t goroutineTime() {
  Bubble *bubble = currentBubble();
  return bubble ? bubble->now() : nanotime();
}

namespace {
struct Alarm : Timer {
  explicit Alarm(Goroutine &sleeper) : Timer(ring), sleeper(sleeper) {}
  static void ring(Timer &timer, int64_t) {
    ready(static_cast<Alarm &>(timer).sleeper);
  }

  Goroutine &sleeper;
};
} // namespace

void sleep(int64_t nanoseconds) {
  if (nanoseconds <= 0)
    return;
  const int64_t now = goroutineTime();
  Goroutine &self = beginWait(WaitReason::Sleep);
  Alarm alarm(self);
  alarm.schedule(now + std::min(nanoseconds, never - now),
                 self.roots.bubble != nullptr);
  PlainWait wait(self);
  park(self);
}

} // namespace rt
