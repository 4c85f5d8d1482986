// Queues of goroutines that are ready to run.

#ifndef GOMLIR_RUNTIME_SCHED_RUNQUEUE_H
#define GOMLIR_RUNTIME_SCHED_RUNQUEUE_H

#include "runtime/Base/Relaxed.h"
#include "runtime/Sched/Goroutine.h"

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace rt {

/// First in, first out, through `Goroutine::next`.
class GoroutineList {
public:
  bool empty() const { return length == 0; }
  size_t size() const { return length; }

  void push(Goroutine &goroutine) {
    (empty() ? first : last->next) = &goroutine;
    last = &goroutine;
    ++length;
  }

  void append(const GoroutineList &other) {
    if (other.empty())
      return;
    (empty() ? first : last->next) = other.first;
    last = other.last;
    length += other.length;
  }

  Goroutine *pop() {
    if (empty())
      return nullptr;
    Goroutine *goroutine = first;
    first = goroutine->next;
    --length;
    return goroutine;
  }

private:
  Goroutine *first = nullptr;
  Goroutine *last = nullptr;
  size_t length = 0;
};

/// A ring that its owner fills and any thread takes from. A taker reads slots
/// first and then claims them by moving `head`. Releasing `tail` publishes a
/// slot, and releasing `head` lets the owner overwrite one. Only the owner
/// writes `tail`, so its own loads of that are relaxed.
class RunQueue {
public:
  static constexpr uint32_t capacity = 1024;

  bool empty() const { return head.load() == tail.load(); }

  /// Exact only for the owner, and only while nobody steals.
  uint32_t size() const {
    const uint32_t start = head.load();
    return std::min(tail.load() - start, capacity);
  }

  /// For the owner. Fails if the ring is full.
  bool push(Goroutine &goroutine) {
    uint32_t end = tail.load(std::memory_order_relaxed);
    if (end - head.load(std::memory_order_acquire) == capacity)
      return false;
    slots[end % capacity] = &goroutine;
    tail.store(end + 1, std::memory_order_release);
    return true;
  }

  /// For the owner.
  Goroutine *pop() {
    uint32_t start = head.load(std::memory_order_acquire);
    while (start != tail.load(std::memory_order_relaxed)) {
      Goroutine *goroutine = slots[start % capacity];
      if (head.compare_exchange_weak(start, start + 1,
                                     std::memory_order_acq_rel))
        return goroutine;
    }
    return nullptr;
  }

  /// For the owner: removes the older half.
  GoroutineList popHalf() {
    uint32_t start = head.load(std::memory_order_acquire);
    uint32_t count = 0;
    do
      count = (tail.load(std::memory_order_relaxed) - start + 1) / 2;
    while (!head.compare_exchange_weak(start, start + count,
                                       std::memory_order_acq_rel));
    GoroutineList list;
    for (uint32_t i = 0; i < count; ++i)
      list.push(*slots[(start + i) % capacity]);
    return list;
  }

  /// For the owner of an empty ring: takes the older half of `victim`, if any.
  bool stealFrom(RunQueue &victim) {
    const uint32_t end = tail.load(std::memory_order_relaxed);
    for (;;) {
      uint32_t start = victim.head.load(std::memory_order_acquire);
      uint32_t size = victim.tail.load(std::memory_order_acquire) - start;
      if (size == 0)
        return false;
      // The two loads were too far apart to describe one state.
      if (size > capacity)
        continue;
      uint32_t count = (size + 1) / 2;
      for (uint32_t i = 0; i < count; ++i)
        slots[(end + i) % capacity] =
            victim.slots[(start + i) % capacity].get();
      if (victim.head.compare_exchange_strong(start, start + count,
                                              std::memory_order_acq_rel)) {
        tail.store(end + count, std::memory_order_release);
        return true;
      }
    }
  }

private:
  std::atomic<uint32_t> head = 0;
  std::atomic<uint32_t> tail = 0;
  Relaxed<Goroutine *> slots[capacity];
};

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_RUNQUEUE_H
