// Time passes only when every goroutine waits, so a program may order its
// goroutines by sleeping. A timer, however, may fire at any moment, as if all
// else were slow.

#include "dialects/Go/Analysis/Concurrency/Scheduler.h"

using namespace mlir;

namespace gomlir::go::concurrency {

using State = Goroutine::State;
using Driver = Channel::Driver;

/// In nanoseconds. A shorter sleep only yields, and a longer timer fires only
/// when nothing else can happen.
static constexpr int64_t minSleep = 1'000'000;
static constexpr int64_t maxPromptTimer = 60'000'000'000;
static constexpr int64_t maxPromptTestTimer = 1'000'000'000;
static constexpr int64_t maxDuration = int64_t{1} << 48;
/// A goroutine that has had so many events is left waiting for the next.
static constexpr unsigned maxEvents = 24;
/// Goroutines that spin do not stop the clock for longer than this.
static constexpr unsigned maxChoicesPerTick = 4000;
/// With more runnable goroutines, one that starts another lets them go first.
static constexpr size_t maxRunnable = 8;

static uint64_t drawPriority(Run &run) { return (run.random() >> 1) + 1; }

Scheduler::Scheduler(Run &run, Heap &heap)
    : run(run), heap(heap), switchOdds(1U << (run.random() % 4)),
      eventOdds(2U << (2 * (run.random() % 4))) {}

Goroutine &Scheduler::spawn(Operation *start) {
  if (runnable.size() > maxRunnable)
    findFirst()->priority = 0;
  Goroutine &goroutine = goroutines.emplace_back();
  goroutine.start = start;
  goroutine.priority = drawPriority(run);
  runnable.push_back(&goroutine);
  run.hasChosen |= start != nullptr;
  return goroutine;
}

bool Scheduler::takeTurn(Goroutine &goroutine) {
  goroutine.lastSynchronized = goroutine.steps;
  if (std::exchange(goroutine.hasTurn, !goroutine.hasTurn))
    return true;
  if (run.random() % switchOdds == 0)
    goroutine.priority = drawPriority(run);
  return false;
}

void Scheduler::defer(Goroutine &goroutine) {
  goroutine.priority = drawPriority(run) >> (run.random() % 2 * 16);
}

void Scheduler::suspend(Goroutine &goroutine, State state) {
  goroutine.state = state;
  llvm::erase(runnable, &goroutine);
}

void Scheduler::retire(Goroutine &goroutine, State state) {
  suspend(goroutine, state);
  ++finished;
}

void Scheduler::sleep(Goroutine &goroutine, int64_t duration) {
  run.hasSlept |= duration >= minSleep;
  if (duration < minSleep || run.isHasty)
    return defer(goroutine);
  suspend(goroutine, State::Sleeping);
  goroutine.wakesAt = clock + std::min(duration, maxDuration);
  sleeping.push_back(&goroutine);
}

void Scheduler::park(Goroutine &goroutine, ArrayRef<Wait> waits) {
  suspend(goroutine, State::Waiting);
  goroutine.waits.assign(waits);
  goroutine.waitsSince = run.steps;
  for (const Wait &wait : waits)
    if (wait.object)
      wait.object->waiters.push_back(&goroutine);
}

void Scheduler::wake(Goroutine &goroutine, std::optional<Outcome> outcome) {
  for (const Wait &wait : goroutine.waits)
    if (wait.object)
      llvm::erase(wait.object->waiters, &goroutine);
  goroutine.waits.clear();
  goroutine.outcome = outcome;
  goroutine.hasTurn = !outcome;
  goroutine.state = State::Runnable;
  goroutine.priority = drawPriority(run);
  runnable.push_back(&goroutine);
}

void Scheduler::wakeAll(Waitable *object, std::optional<Outcome> outcome) {
  run.steps += object->waiters.size();
  while (!object->waiters.empty())
    wake(*object->waiters.back(), outcome);
}

bool Scheduler::advanceClock() {
  choicesSinceTick = 0;
  if (sleeping.empty())
    return false;
  clock = INT64_MAX;
  for (Goroutine *sleeper : sleeping)
    clock = std::min(clock, sleeper->wakesAt);
  llvm::erase_if(sleeping, [&](Goroutine *sleeper) {
    if (sleeper->wakesAt > clock)
      return false;
    wake(*sleeper);
    sleeper->hasTurn = false;
    return true;
  });
  return true;
}

Goroutine *Scheduler::choose() {
  if (runnable.empty()) {
    if (sleeping.empty() || !run.oneIn(eventOdds / 2 + 1) ||
        !wakeByEvent(/*isPrompt=*/true))
      if (!advanceClock() && !wakeByEvent(/*isPrompt=*/true))
        return nullptr;
  } else if (++choicesSinceTick > maxChoicesPerTick) {
    advanceClock();
  } else if (countLive() > runnable.size() && run.oneIn(eventOdds)) {
    wakeByEvent(/*isPrompt=*/true);
  }
  run.steps += runnable.size() / 16;
  return findFirst();
}

Goroutine *Scheduler::findFirst() const {
  return *llvm::max_element(runnable, [](Goroutine *a, Goroutine *b) {
    return a->priority < b->priority;
  });
}

Channel *Scheduler::findDriven(Channel *channel, bool isPrompt) {
  for (; channel; channel = channel->parent)
    if (channel->driver == Driver::Outside ||
        (channel->isArmed && (!isPrompt || !channel->isSlow)) ||
        (channel->isShared && !isPrompt))
      return channel;
  return nullptr;
}

bool Scheduler::canEndByItself(const Wait &wait) {
  Primitive *primitive = wait.getPrimitive();
  if (!primitive)
    return findDriven(wait.getChannel(), /*isPrompt=*/false);
  if (wait.kind == Wait::Kind::Cond || wait.kind == Wait::Kind::Group)
    return primitive->isShared;
  return primitive->isLent;
}

bool Scheduler::wakeByEvent(bool isPrompt) {
  SmallVector<std::pair<Goroutine *, int>> events;
  run.steps += goroutines.size() / 16;
  for (Goroutine &goroutine : goroutines)
    for (auto [index, wait] : llvm::enumerate(goroutine.waits))
      if (goroutine.events < maxEvents &&
          (isPrompt ? findDriven(wait.getChannel(), true) != nullptr
                    : canEndByItself(wait)))
        events.emplace_back(&goroutine, index);
  if (events.empty())
    return false;

  auto [goroutine, index] = events[run.pick(events.size())];
  Wait wait = goroutine->waits[index];
  ++goroutine->events;
  if (Primitive *primitive = wait.getPrimitive()) {
    primitive->holds.clear();
    primitive->tickets.clear();
    primitive->count = 0;
    wakeAll(primitive);
    return true;
  }
  // It leaves the queues first, or closing the channel would wake it again.
  wake(*goroutine, Outcome{index});
  goroutine->outcome = performByOutside(*goroutine, wait, index);
  return true;
}

bool Scheduler::wakeByOutside() {
  if (!wakeByEvent(/*isPrompt=*/false))
    return false;
  run.isDoubtful = true;
  return true;
}

void Scheduler::startTimer(Channel *timer, Datum duration) {
  duration = resolve(duration);
  timer->isArmed = true;
  timer->period = std::min(duration.number, maxDuration);
  timer->isSlow =
      timer->period >= (run.entry.isTest ? maxPromptTestTimer : maxPromptTimer);
  timer->deadline = duration.object ? INT64_MAX : clock + timer->period;
}

void Scheduler::close(Channel *channel) {
  if (std::exchange(channel->isClosed, true))
    return;
  channel->isArmed = false;
  wakeAll(channel);
  for (Channel *child : channel->children)
    close(child);
}

bool Scheduler::isDue(Channel *channel) const {
  for (; channel; channel = channel->parent)
    if (channel->isArmed && channel->deadline < clock)
      return true;
  return false;
}

Goroutine *Scheduler::findPartner(const Wait &wait, int &index) const {
  for (Goroutine *waiter : wait.object->waiters)
    for (auto [position, other] : llvm::enumerate(waiter->waits))
      if (other.object == wait.object && other.kind != wait.kind) {
        index = static_cast<int>(position);
        return waiter;
      }
  return nullptr;
}

bool Scheduler::isReady(const Wait &wait) const {
  Channel *channel = wait.getChannel();
  int index = 0;
  return channel &&
         (channel->isClosed ||
          (wait.kind == Wait::Kind::Send
               ? std::cmp_less(channel->buffer.size(), channel->capacity)
               : !channel->buffer.empty()) ||
          findPartner(wait, index));
}

Outcome Scheduler::perform(const Wait &wait, int index) {
  Channel *channel = wait.getChannel();
  int theirs = 0;
  Goroutine *partner = findPartner(wait, theirs);
  if (wait.kind == Wait::Kind::Send) {
    if (channel->isClosed)
      return {index, {}, false};
    if (channel->isShared)
      heap.share(wait.value);
    if (partner)
      wake(*partner, Outcome{theirs, wait.value});
    else
      channel->buffer.push_back(wait.value);
    return {index};
  }
  if (partner) {
    channel->buffer.push_back(partner->waits[theirs].value);
    wake(*partner, Outcome{theirs});
  }
  if (channel->buffer.empty())
    return {index, {}, false};
  Datum value = channel->buffer.front();
  channel->buffer.erase(channel->buffer.begin());
  return {index, value};
}

/// Whether the op that receives asks if the channel is closed.
static bool testsForClose(Operation *op) {
  return isa_and_present<ChanRecvOp, SelectOp>(op) &&
         !op->getResult(1).use_empty();
}

Outcome Scheduler::performByOutside(Goroutine &goroutine, const Wait &wait,
                                    int index) {
  Channel *channel = wait.getChannel();
  Channel *driven = findDriven(channel, /*isPrompt=*/true);
  if (!driven)
    driven = findDriven(channel, /*isPrompt=*/false);
  if (!driven->isArmed) {
    goroutine.wasWokenByOutside = true;
    run.noteGuess(/*isOpaque=*/false);
  }
  if (wait.kind == Wait::Kind::Send) {
    heap.share(wait.value);
    return {index};
  }
  if (channel->isSignal ||
      (!channel->isArmed && testsForClose(goroutine.frames.back().op) &&
       run.oneIn(3))) {
    close(driven);
    return {index, {}, false};
  }
  if (channel->driver == Driver::Ticker)
    channel->deadline = clock + channel->period;
  else
    channel->isArmed = false;
  return {index, heap.makeUnknown()};
}

std::optional<Outcome>
Scheduler::select(Goroutine &goroutine, ArrayRef<Wait> cases, bool hasDefault) {
  if (goroutine.outcome)
    return std::exchange(goroutine.outcome, std::nullopt);
  if (!takeTurn(goroutine))
    return std::nullopt;

  SmallVector<int> ready;
  for (auto [index, wait] : llvm::enumerate(cases))
    if (isReady(wait) || (goroutine.events < maxEvents &&
                          findDriven(wait.getChannel(), /*isPrompt=*/true) &&
                          (isDue(wait.getChannel()) || run.oneIn(eventOdds))))
      ready.push_back(static_cast<int>(index));
  if (!ready.empty()) {
    int index = ready[run.pick(ready.size())];
    if (isReady(cases[index]))
      return perform(cases[index], index);
    ++goroutine.events;
    return performByOutside(goroutine, cases[index], index);
  }
  if (!hasDefault) {
    park(goroutine, cases);
    return std::nullopt;
  }
  // The outside might have made a shared channel ready.
  for (const Wait &wait : cases)
    if (Channel *channel = wait.getChannel())
      run.isDoubtful |= channel->isShared && channel->driver == Driver::None;
  return Outcome{-1};
}

} // namespace gomlir::go::concurrency
