// Channels. While senders wait the buffer is full, and while receivers wait it
// is empty. Values pass straight between the stacks of the two goroutines.

#ifndef GOMLIR_RUNTIME_CHAN_CHANNEL_H
#define GOMLIR_RUNTIME_CHAN_CHANNEL_H

#include "runtime/Base/Lock.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Base/Types.h"
#include "runtime/Heap/Copy.h"
#include "runtime/Sched/Scheduler.h"

#include <atomic>
#include <cstdint>

namespace rt {

struct Channel;
class GoTimer;

/// One case of a select, which is also its entry in a channel's queue. A plain
/// send or receive makes one when it blocks. Cases live on stacks.
struct SelectCase {
  // Set by compiled code.
  Channel *channel;
  void *element;
  uint64_t isSend;

  Goroutine *goroutine;
  /// Where the cases of a select agree on one that goes ahead; otherwise null.
  std::atomic<SelectCase *> *winner;
  /// Null once it has left the queue.
  SelectCase *next;
  SelectCase *previous;
  /// False if closing the channel ended the wait.
  bool succeeded;

  /// An element of select's own array, whatever the case that it lies in.
  Channel *toLock;
  uintptr_t unused[3];
};
static_assert(sizeof(SelectCase) == 12 * wordSize);

/// A circular list.
class WaitQueue {
public:
  bool empty() const { return !head; }

  void push(SelectCase &waiter) {
    SelectCase *first = head;
    if (!first) {
      head = waiter.next = waiter.previous = &waiter;
      return;
    }
    waiter.next = first;
    waiter.previous = first->previous;
    first->previous = first->previous->next = &waiter;
  }

  void remove(SelectCase &waiter) {
    if (waiter.next == &waiter) {
      head = nullptr;
    } else {
      waiter.previous->next = waiter.next;
      waiter.next->previous = waiter.previous;
      if (head == &waiter)
        head = waiter.next;
    }
    waiter.next = nullptr;
  }

  /// Removes the first waiter that no other channel has woken. The caller must
  /// wake it.
  SelectCase *claim() {
    while (SelectCase *waiter = head) {
      remove(*waiter);
      SelectCase *none = nullptr;
      if (!waiter->winner ||
          waiter->winner->compare_exchange_strong(none, waiter))
        return waiter;
    }
    return nullptr;
  }

private:
  Relaxed<SelectCase *> head;
};

/// What came of trying a send or receive.
struct Attempt {
  enum Outcome : uint8_t { WouldBlock, Done, Closed } outcome;
  /// To be readied once the channel is unlocked.
  Goroutine *partner = nullptr;
};

/// Unless it says otherwise, a member function needs the lock.
struct Channel {
  // The pointers into the heap come first, for the sake of the shape.
  char *buffer;
  const Type *shape;
  /// The timer that feeds it, unless that acts like any other sender.
  GoTimer *timer;

  SpinLock lock;
  /// The synctest bubble that it was made in, or zero.
  uint32_t bubble;
  WaitQueue receivers;
  WaitQueue senders;
  Relaxed<uint64_t> count;
  uint64_t capacity;
  /// The index of the oldest element.
  uint64_t head;
  Relaxed<bool> isClosed;

  /// These two need no lock, and then may be out of date.
  bool maySend() const {
    return count < capacity || !receivers.empty() || isClosed;
  }
  bool mayReceive() const { return count != 0 || !senders.empty() || isClosed; }

  Attempt trySend(const void *element) {
    if (isClosed) [[unlikely]]
      return {Attempt::Closed};
    if (SelectCase *receiver = receivers.claim()) {
      heap::copyValue(shape, receiver->element, element);
      receiver->succeeded = true;
      return {Attempt::Done, receiver->goroutine};
    }
    if (count == capacity)
      return {Attempt::WouldBlock};
    heap::copyValue(shape, slot(wrap(head + count)), element);
    count += 1;
    return {Attempt::Done};
  }

  Attempt tryReceive(void *element) {
    SelectCase *sender = senders.claim();
    if (count != 0) {
      char *oldest = slot(head);
      head = wrap(head + 1);
      heap::copyValue(shape, element, oldest);
      if (!sender) {
        if (shape->hasPointers())
          heap::clearValue(shape, oldest);
        count -= 1;
        return {Attempt::Done};
      }
      // The buffer was full, so the slot just vacated is now its last.
      element = oldest;
    }
    if (sender) {
      heap::copyValue(shape, element, sender->element);
      sender->succeeded = true;
      return {Attempt::Done, sender->goroutine};
    }
    if (!isClosed)
      return {Attempt::WouldBlock};
    heap::clearValue(shape, element);
    return {Attempt::Closed};
  }

  /// Empties the buffer; returns whether it held anything.
  bool drain() {
    heap::clearValues(shape, buffer, capacity);
    bool wasFilled = count != 0;
    count = 0;
    return wasFilled;
  }

  /// Ends the program if the channel belongs to another bubble than the caller.
  void checkBubble(const char *operation) const {
    if (bubble) [[unlikely]]
      checkBubbleSlowly(operation);
  }

private:
  char *slot(uint64_t index) const { return buffer + index * shape->size; }
  uint64_t wrap(uint64_t index) const {
    return index >= capacity ? index - capacity : index;
  }
  void checkBubbleSlowly(const char *operation) const;
};

[[noreturn]] void panicSendOnClosed();

} // namespace rt

#endif // GOMLIR_RUNTIME_CHAN_CHANNEL_H
