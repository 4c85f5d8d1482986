// The select statement. When some case looks ready, only that channel is
// locked. To say that none is, or to wait, takes all the locks at once.

#include "runtime/Chan/Channel.h"
#include "runtime/Chan/GoTimer.h"
#include "runtime/Entries.h"
#include "runtime/Sched/Thread.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace rt {
namespace {

/// For a fixed number of cases, the loops unroll.
template <size_t Extent>
class Select {
public:
  explicit Select(std::span<SelectCase, Extent> cases) : cases(cases) {}
  Pair<int64_t, int64_t> run(bool blocks);

private:
  void survey();
  SelectCase *pickCandidate() const;
  void sortChannels();
  void lockAll() const;
  void unlockAll() const;
  Pair<int64_t, int64_t> wait();
  Pair<int64_t, int64_t> finish(SelectCase &chosen, Attempt attempt) const;

  std::span<SelectCase, Extent> cases;
  /// How many channels there are, from `cases[0].toLock` on.
  size_t channelCount = 0;
  bool allInBubble = true;
};

} // namespace

static WaitQueue &queueOf(const SelectCase &clause) {
  return clause.isSend ? clause.channel->senders : clause.channel->receivers;
}

static Attempt attempt(const SelectCase &clause) {
  return clause.isSend ? clause.channel->trySend(clause.element)
                       : clause.channel->tryReceive(clause.element);
}

/// Collects the channels, and lets timers that are due deliver.
template <size_t Extent>
void Select<Extent>::survey() {
  for (const SelectCase &clause : cases) {
    Channel *channel = clause.channel;
    if (!channel)
      continue;
    cases[channelCount++].toLock = channel;
    channel->checkBubble(cases.size() > 1 ? "select on"
                         : clause.isSend  ? "send on"
                                          : "receive on");
    allInBubble &= channel->bubble != 0;
    if (channel->timer) [[unlikely]] {
      LockGuard guard(channel->lock);
      channel->timer->catchUp();
    }
  }
}

/// Picks uniformly among the cases that look ready.
template <size_t Extent>
SelectCase *Select<Extent>::pickCandidate() const {
  SelectCase *candidate = nullptr;
  uint32_t seen = 0;
  for (SelectCase &clause : cases) {
    const Channel *channel = clause.channel;
    if (channel && (clause.isSend ? channel->maySend() : channel->mayReceive()))
      if (++seen == 1 || currentThread()->random.below(seen) == 0)
        candidate = &clause;
  }
  return candidate;
}

/// Puts the channels in the order in which all selects lock them, once each.
template <size_t Extent>
void Select<Extent>::sortChannels() {
  auto channels =
      cases.first(channelCount) | std::views::transform(&SelectCase::toLock);
  if (Extent <= 8 || channelCount <= 8) {
    for (size_t i = 1; i < channelCount; ++i)
      for (size_t j = i; j > 0 && channels[j] < channels[j - 1]; --j)
        std::swap(channels[j], channels[j - 1]);
  } else {
    onSystemStack([&] { std::ranges::sort(channels); });
  }
  channelCount -= std::ranges::unique(channels).size();
}

template <size_t Extent>
void Select<Extent>::lockAll() const {
  for (const SelectCase &entry : cases.first(channelCount))
    entry.toLock->lock.lock();
}

template <size_t Extent>
void Select<Extent>::unlockAll() const {
  for (const SelectCase &entry : cases.first(channelCount))
    entry.toLock->lock.unlock();
}

template <size_t Extent>
Pair<int64_t, int64_t> Select<Extent>::finish(SelectCase &chosen,
                                              Attempt attempt) const {
  if (attempt.partner)
    ready(*attempt.partner);
  if (attempt.outcome == Attempt::Closed && chosen.isSend)
    panicSendOnClosed();
  return {&chosen - cases.data(), attempt.outcome == Attempt::Done};
}

/// Waits on every channel; all are locked.
template <size_t Extent>
Pair<int64_t, int64_t> Select<Extent>::wait() {
  std::atomic<SelectCase *> winner = nullptr;
  Goroutine &self =
      beginWait(allInBubble ? WaitReason::BubbleSelect : WaitReason::Select);
  for (SelectCase &clause : cases) {
    if (!clause.channel)
      continue;
    clause.goroutine = &self;
    clause.winner = &winner;
    queueOf(clause).push(clause);
    if (clause.channel->timer)
      clause.channel->timer->update();
  }
  unlockAll();
  PlainWait wait(self, cases.data());
  park(self);

  SelectCase &chosen = *winner.load();
  for (SelectCase &clause : cases) {
    if (!clause.channel || &clause == &chosen)
      continue;
    LockGuard guard(clause.channel->lock);
    if (clause.next)
      queueOf(clause).remove(clause);
    if (clause.channel->timer)
      clause.channel->timer->update();
  }
  return finish(chosen, {chosen.succeeded ? Attempt::Done : Attempt::Closed});
}

template <size_t Extent>
Pair<int64_t, int64_t> Select<Extent>::run(bool blocks) {
  constexpr Pair<int64_t, int64_t> noneIsReady = {-1, 0};
  survey();
  // Nothing outside a synctest bubble can end a wait on nil channels either.
  if (channelCount == 0 && blocks)
    parkForever(cases.empty() ? WaitReason::EmptySelect
                              : WaitReason::BubbleSelect);

  if (SelectCase *candidate = pickCandidate()) {
    candidate->channel->lock.lock();
    Attempt result = attempt(*candidate);
    candidate->channel->lock.unlock();
    if (result.outcome != Attempt::WouldBlock)
      return finish(*candidate, result);
  } else if (!blocks && channelCount <= 1) {
    // For one channel, one word decides: the count if it has a buffer, and
    // otherwise a queue. Closing, which empties the queues, is never undone.
    return noneIsReady;
  }

  sortChannels();
  lockAll();
  // An attempt fails only after discarding the stale waiters that it found.
  while (SelectCase *candidate = pickCandidate()) {
    Attempt result = attempt(*candidate);
    if (result.outcome != Attempt::WouldBlock) {
      unlockAll();
      return finish(*candidate, result);
    }
  }
  if (blocks)
    return wait();
  unlockAll();
  return noneIsReady;
}

} // namespace rt

rt::Pair<int64_t, int64_t> gort_select(rt::SelectCase *cases, int64_t count,
                                       bool blocks) {
  return rt::Select(std::span(cases, count)).run(blocks);
}

rt::Pair<int64_t, int64_t> gort_select_pair(rt::SelectCase *cases,
                                            bool blocks) {
  return rt::Select(std::span<rt::SelectCase, 2>(cases, 2)).run(blocks);
}
