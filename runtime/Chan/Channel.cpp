#include "runtime/Chan/Channel.h"

#include "runtime/Base/Print.h"
#include "runtime/Chan/GoTimer.h"
#include "runtime/Entries.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Panic/Panic.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/RunQueue.h"
#include "runtime/Trace/Traceback.h"

namespace rt {

alignas(wordSize) static constexpr uint8_t channelMask[wordSize] = {0b111};
static constexpr Type channelShape = {.size = sizeof(Channel),
                                      .ptrBytes = 3 * wordSize,
                                      .align = alignof(Channel),
                                      .gcData = channelMask};

void panicSendOnClosed() { panicPlain("send on closed channel"); }

void Channel::checkBubbleSlowly(const char *operation) const {
  if (bubble == currentBubbleId())
    return;
  beginDying();
  print("fatal error: ", operation, " synctest channel from outside bubble\n");
  dieWithTraceback(Blame::Program);
}

/// Waits in `queue`, and unlocks the channel. Returns false if it was closed.
[[gnu::always_inline]] static inline bool
block(Channel &channel, WaitQueue &queue, void *element, WaitReason reason) {
  SelectCase waiter;
  waiter.channel = &channel;
  waiter.element = element;
  waiter.winner = nullptr;
  Goroutine &self = *(waiter.goroutine = &beginWait(reason));
  queue.push(waiter);
  if (channel.timer) [[unlikely]]
    channel.timer->update();
  channel.lock.unlock();
  PlainWait wait(self, &channel, element);
  park(self);
  return waiter.succeeded;
}

} // namespace rt

using namespace rt;

Channel *gort_chan_make(const Type *shape, int64_t capacity) {
  size_t bytes = 0;
  if (capacity < 0 || __builtin_mul_overflow(shape->size, capacity, &bytes) ||
      bytes > heap::maxAllocation - sizeof(Channel))
    panicPlain("makechan: size out of range");

  // Waiters are on stacks and reflect keeps its types for good, so only
  // buffered pointers and timers, whose values hold a pointer, need marking.
  Channel *channel = nullptr;
  if (capacity == 0 || !shape->hasPointers()) {
    channel = static_cast<Channel *>(
        heap::allocate(sizeof(Channel) + bytes, nullptr));
    channel->buffer = reinterpret_cast<char *>(channel + 1);
  } else {
    channel =
        static_cast<Channel *>(heap::allocate(sizeof(Channel), &channelShape));
    heap::storePointer(channel->buffer,
                       static_cast<char *>(heap::allocate(bytes, shape)));
  }
  heap::storePointer(channel->shape, shape);
  channel->capacity = capacity;
  channel->bubble = currentBubbleId();
  return channel;
}

void gort_chan_send(Channel *channel, const void *element) {
  if (!channel) [[unlikely]]
    parkForever(WaitReason::NilChanSend);
  channel->checkBubble("send on");
  channel->lock.lock();
  Attempt attempt = channel->trySend(element);
  if (attempt.outcome == Attempt::WouldBlock) {
    if (!block(*channel, channel->senders, const_cast<void *>(element),
               channel->bubble ? WaitReason::BubbleChanSend
                               : WaitReason::ChanSend))
      panicSendOnClosed();
    return;
  }
  channel->lock.unlock();
  if (attempt.partner)
    ready(*attempt.partner);
  else if (attempt.outcome == Attempt::Closed)
    panicSendOnClosed();
}

bool gort_chan_recv(Channel *channel, void *element) {
  if (!channel) [[unlikely]]
    parkForever(WaitReason::NilChanReceive);
  channel->checkBubble("receive on");
  channel->lock.lock();
  if (channel->timer) [[unlikely]]
    channel->timer->catchUp();
  Attempt attempt = channel->tryReceive(element);
  if (attempt.outcome == Attempt::WouldBlock)
    return block(*channel, channel->receivers, element,
                 channel->bubble ? WaitReason::BubbleChanReceive
                                 : WaitReason::ChanReceive);
  channel->lock.unlock();
  if (attempt.partner)
    ready(*attempt.partner);
  return attempt.outcome == Attempt::Done;
}

// A channel that does not look ready needs no lock: one word decides, the count
// if it has a buffer and otherwise a queue. Closing is never undone.

bool gort_chan_try_send(Channel *channel, const void *element) {
  if (!channel)
    return false;
  channel->checkBubble("send on");
  if (!channel->maySend())
    return false;
  channel->lock.lock();
  Attempt attempt = channel->trySend(element);
  channel->lock.unlock();
  if (attempt.partner)
    ready(*attempt.partner);
  else if (attempt.outcome == Attempt::Closed)
    panicSendOnClosed();
  return attempt.outcome == Attempt::Done;
}

Pair<int64_t, int64_t> gort_chan_try_recv(Channel *channel, void *element) {
  if (!channel)
    return {-1, 0};
  channel->checkBubble("receive on");
  if (!channel->timer && !channel->mayReceive())
    return {-1, 0};
  channel->lock.lock();
  if (channel->timer) [[unlikely]]
    channel->timer->catchUp();
  Attempt attempt = channel->tryReceive(element);
  channel->lock.unlock();
  if (attempt.partner)
    ready(*attempt.partner);
  return {attempt.outcome == Attempt::WouldBlock ? -1 : 0,
          attempt.outcome == Attempt::Done};
}

void gort_chan_close(Channel *channel) {
  if (!channel)
    panicPlain("close of nil channel");
  channel->checkBubble("close of");
  channel->lock.lock();
  if (channel->isClosed) {
    channel->lock.unlock();
    panicPlain("close of closed channel");
  }
  channel->isClosed = true;
  GoroutineList woken;
  while (SelectCase *receiver = channel->receivers.claim()) {
    heap::clearValue(channel->shape, receiver->element);
    receiver->succeeded = false;
    woken.push(*receiver->goroutine);
  }
  while (SelectCase *sender = channel->senders.claim()) {
    sender->succeeded = false;
    woken.push(*sender->goroutine);
  }
  channel->lock.unlock();
  while (Goroutine *goroutine = woken.pop())
    ready(*goroutine);
}

// A timer's channel passes for an unbuffered one.

int64_t gort_chan_len(Channel *channel) {
  return channel && !channel->timer ? static_cast<int64_t>(channel->count) : 0;
}

int64_t gort_chan_cap(Channel *channel) {
  return channel && !channel->timer ? static_cast<int64_t>(channel->capacity)
                                    : 0;
}
