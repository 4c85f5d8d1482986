// Models of the functions whose bodies are not run. A model has a frame, which
// is stepped until it finishes, so it can wait and can call.

#include "dialects/Go/Analysis/Concurrency/Machine.h"

#include "dialects/Go/Analysis/Concurrency/Locks.h"

using namespace mlir;

namespace gomlir::go::concurrency {

/// Of `L` in sync.Cond, and of `C` in time.Timer and time.Ticker.
static constexpr int64_t condLockerField = 1;
static constexpr int64_t timerChannelField = 0;
/// Sleeping in a loop uses up a run's patience.
static constexpr uint64_t sleepCost = 32;

namespace {

class Library {
public:
  explicit Library(Machine &machine)
      : machine(machine), run(machine.run), heap(machine.heap),
        guesser(machine.guesser), scheduler(machine.scheduler),
        self(machine.getGoroutine()), frame(machine.getFrame()),
        args(frame.registers.begin(), frame.registers.end()) {}

  void step();

private:
  /// A declaration need not have the signature that its name suggests.
  Datum getArg(size_t index) {
    return index < args.size() ? resolve(args[index]) : Datum();
  }

  Cell *getReceiver() {
    if (Cell *cell = guesser.getCell(getArg(0)))
      return cell;
    run.abandon();
    return heap.makeCell({});
  }

  Primitive *getPrimitive() { return heap.getPrimitive(getReceiver()); }

  void wait(Wait::Kind kind, Primitive *primitive) {
    scheduler.park(self, Wait{kind, primitive});
  }

  Primitive::Hold makeHold(bool isExclusive) {
    return {&self, self.locate(), self.frames.size(), isExclusive};
  }

  void start();
  void callUnknown();
  void stepSync();
  void lock(bool isExclusive, bool mayWait);
  void unlock(bool isExclusive);
  void addToGroup(Primitive *group, int64_t delta);
  void waitForGroup();
  void doOnce();
  void waitOnCond();
  void signal(bool wakesAll);
  void deriveContext(bool hasDeadline);
  void getContextError();
  void stepAtomic();
  Channel *makeTimer(Channel::Driver driver);
  void finishWithTimer(Channel *timer);
  void stopTimer(bool restarts);

  Machine &machine;
  Run &run;
  Heap &heap;
  Guesser &guesser;
  Scheduler &scheduler;
  Goroutine &self;
  /// Not valid after a call, or after it has finished.
  Frame &frame;
  Data args;
};

} // namespace

void Library::start() {
  if (frame.phase != 0) {
    if (auto *group = getArg(1).as<Primitive>()) {
      if (!machine.takeTurn())
        return;
      addToGroup(group, -1);
    }
    return machine.finish({});
  }
  if (auto *timer = getArg(0).as<Channel>())
    if (!scheduler.select(self, Wait{Wait::Kind::Receive, timer}, false))
      return machine.retry();
  frame.phase = 1;
  machine.call(args[2], ArrayRef(args).drop_front(3), nullptr);
}

void Library::callUnknown() {
  heap.expose(args);
  self.hasHiddenOrder |= scheduler.countLive() > 1 &&
                         (!frame.function || frame.function->hidesOrder);
  machine.finish({}, /*isOpaque=*/frame.model != Model::Input);
}

void Library::lock(bool isExclusive, bool mayWait) {
  Primitive *mutex = getPrimitive();
  // A writer that waits keeps further readers out.
  bool isBusy =
      isExclusive ? !mutex->holds.empty()
                  : llvm::any_of(mutex->holds,
                                 [](auto hold) { return hold.isExclusive; }) ||
                        llvm::any_of(mutex->waiters, [](Goroutine *waiter) {
                          return waiter->waits[0].kind == Wait::Kind::Lock;
                        });
  if (!mayWait && (isBusy || (mutex->isShared && guesser.guess(false))))
    return machine.finish(Datum::of(false));
  if (isBusy)
    return wait(isExclusive ? Wait::Kind::Lock : Wait::Kind::RLock, mutex);

  llvm::erase_if(self.locks,
                 [&](Primitive *held) { return !findHold(held, &self); });
  Primitive::Hold hold = makeHold(isExclusive);
  if (machine.lockOrder && mayWait)
    machine.lockOrder->record(self.locks, mutex, hold);
  mutex->isLent &= !mutex->holds.empty();
  mutex->holds.push_back(hold);
  if (!llvm::is_contained(self.locks, mutex))
    self.locks.push_back(mutex);
  machine.finish(Datum::of(true));
}

void Library::unlock(bool isExclusive) {
  Primitive *mutex = getPrimitive();
  if (mutex->holds.empty()) {
    if (!mutex->isShared)
      return run.abandon();
    // The entry's caller holds it, or it is another name for one that is held.
    machine.lendLocks();
    self.hasBorrowedLock = true;
    return machine.finish({});
  }
  const Primitive::Hold *hold = findHold(mutex, &self);
  if (!hold)
    hold = mutex->holds.begin();
  if (hold->isExclusive != isExclusive)
    return run.abandon();
  mutex->holds.erase(hold);
  if (mutex->holds.empty())
    scheduler.wakeAll(mutex);
  machine.finish({});
}

void Library::addToGroup(Primitive *group, int64_t delta) {
  if (llvm::AddOverflow(group->count, delta, group->count) ||
      (group->count < 0 && !group->isShared))
    return run.abandon();
  group->count = std::max<int64_t>(group->count, 0);
  if (group->count == 0)
    scheduler.wakeAll(group, Outcome{0});
}

void Library::waitForGroup() {
  if (!std::exchange(self.outcome, std::nullopt)) {
    if (!machine.takeTurn())
      return;
    Primitive *group = getPrimitive();
    if (group->count > 0)
      return wait(Wait::Kind::Group, group);
    self.hasHiddenOrder |= group->isShared;
  }
  machine.finish({});
}

void Library::doOnce() {
  Cell *cell = getReceiver();
  if (!cell->primitive && resolve(cell->value).as<Unknown>())
    heap.getPrimitive(cell)->count =
        guesser.getBoolean(heap.getPart(cell->value, 0));
  Primitive *once = heap.getPrimitive(cell);
  if (frame.phase != 0) {
    once->count = 1;
    once->holds.clear();
    scheduler.wakeAll(once);
  }
  if (once->count != 0)
    return machine.finish({});
  if (!once->holds.empty())
    return wait(Wait::Kind::Once, once);
  once->holds.push_back(makeHold(/*isExclusive=*/true));
  frame.phase = 1;
  machine.call(getArg(1), {}, nullptr);
}

void Library::waitOnCond() {
  Primitive *cond = getPrimitive();
  auto callLocker = [&](StringRef name) {
    MLIRContext *context = run.program.getModule().getContext();
    ++frame.phase;
    machine.callMethod(heap.load(heap.getPart(cond->cell, condLockerField)),
                       MethodAttr::get(context, name, "",
                                       FuncType::get(context, {}, {}, false)),
                       {}, nullptr);
  };
  if (frame.phase == 0) {
    cond->tickets.push_back(&self);
    return callLocker("Unlock");
  }
  if (frame.phase == 2)
    return machine.finish({});
  if (llvm::is_contained(cond->tickets, &self))
    return wait(Wait::Kind::Cond, cond);
  callLocker("Lock");
}

void Library::signal(bool wakesAll) {
  Primitive *cond = getPrimitive();
  while (!cond->tickets.empty()) {
    Goroutine *waiter = cond->tickets.front();
    cond->tickets.erase(cond->tickets.begin());
    if (llvm::is_contained(cond->waiters, waiter))
      scheduler.wake(*waiter);
    if (!wakesAll)
      break;
  }
  machine.finish({});
}

void Library::deriveContext(bool hasDeadline) {
  auto *done = heap.make<Channel>();
  done->origin = self.locate();
  done->isSignal = true;
  if (hasDeadline)
    scheduler.startTimer(done, getArg(1));
  if (Channel *parent = guesser.getContext(getArg(0))->done) {
    done->parent = parent;
    parent->children.push_back(done);
    if (parent->isClosed)
      scheduler.close(done);
  }
  auto *context = heap.make<Context>();
  context->done = done;
  auto *cancel = heap.make<Closure>();
  cancel->captures = {done};
  machine.finish({context, cancel});
}

void Library::getContextError() {
  Wait done{Wait::Kind::Receive, guesser.getContext(getArg(0))->done};
  std::optional<Outcome> outcome = scheduler.select(self, done, true);
  if (!outcome)
    return machine.retry();
  if (outcome->index < 0)
    return machine.finish(Datum());
  Unknown *error = heap.makeUnknown();
  error->differsFrom.emplace_back();
  machine.finish(Datum(error));
}

void Library::stepSync() {
  using enum SyncKind;
  // These have their turn in their own way, or need none.
  switch (frame.syncKind) {
  case WaitGroupWait:
    return waitForGroup();
  case ContextErr:
  case ContextCause:
    return getContextError();
  case RLocker:
    return machine.finish(Datum(heap.makeBox({}, getArg(0))));
  case NewCond: {
    Cell *cond = heap.makeCell({}, self.locate());
    heap.store(heap.getPart(cond, condLockerField), getArg(0));
    return machine.finish(Datum(cond));
  }
  case ContextBackground:
  case ContextWithoutCancel:
    return machine.finish(Datum(heap.make<Context>()));
  case ContextWithValue:
    heap.share(getArg(2));
    return machine.finish(Datum(guesser.getContext(getArg(0))));
  case ContextWithCancel:
  case ContextWithDeadline:
    return deriveContext(frame.syncKind == ContextWithDeadline);
  case ContextDone:
    return machine.finish(Datum(guesser.getContext(getArg(0))->done));
  case ContextDeadline:
  case ContextValue:
    return machine.finish({}, /*isOpaque=*/true);
  case ContextAfterFunc:
    return callUnknown();
  default:
    break;
  }

  if (!machine.takeTurn())
    return;
  switch (frame.syncKind) {
  case Lock:
  case TryLock:
    return lock(/*isExclusive=*/true, frame.syncKind == Lock);
  case RLock:
  case TryRLock:
    return lock(/*isExclusive=*/false, frame.syncKind == RLock);
  case Unlock:
  case RUnlock:
    return unlock(frame.syncKind == Unlock);
  case WaitGroupAdd:
    addToGroup(getPrimitive(), guesser.getInteger(getArg(1)));
    return machine.finish({});
  case WaitGroupDone:
    addToGroup(getPrimitive(), -1);
    return machine.finish({});
  case WaitGroupGo:
    addToGroup(getPrimitive(), 1);
    machine.spawn(getArg(1), {}, nullptr, getPrimitive());
    return machine.finish({});
  case OnceDo:
    return doOnce();
  case CondWait:
    return waitOnCond();
  case CondSignal:
  case CondBroadcast:
    return signal(frame.syncKind == CondBroadcast);
  case ContextCancel:
    scheduler.close(getArg(0).as<Channel>());
    return machine.finish({});
  default:
    llvm_unreachable("handled above");
  }
}

void Library::stepAtomic() {
  if (!machine.takeTurn())
    return;
  FuncOp method = frame.function->op;
  StringRef name = method.getName().rsplit('.').second;
  Cell *cell = heap.getPart(getReceiver(), 0);
  Datum result = heap.load(cell);
  if (name == "Store" || name == "Swap") {
    heap.store(cell, getArg(1));
  } else if (name == "CompareAndSwap") {
    bool swaps =
        method.getName().contains("Bool")
            ? guesser.getBoolean(result) == guesser.getBoolean(getArg(1))
            : guesser.areEqual(result, getArg(1));
    if (swaps)
      heap.store(cell, getArg(2));
    result = Datum::of(swaps);
  } else if (name == "Add" && method.getNumResults() == 1 &&
             isInteger(method.getResultTypes()[0])) {
    uint64_t sum = guesser.getInteger(result);
    sum += guesser.getInteger(getArg(1));
    result = Datum::of(
        wrapInteger(static_cast<int64_t>(sum), method.getResultTypes()[0]));
    heap.store(cell, result);
  } else if (name != "Load") {
    return callUnknown();
  }
  machine.finish(result);
}

Channel *Library::makeTimer(Channel::Driver driver) {
  auto *timer = heap.make<Channel>();
  timer->origin = self.locate();
  timer->driver = driver;
  scheduler.startTimer(timer, getArg(0));
  return timer;
}

void Library::finishWithTimer(Channel *timer) {
  Cell *cell = heap.makeCell({});
  heap.getPrimitive(cell)->timer = timer;
  if (timer->callback.isZero())
    heap.store(heap.getPart(cell, timerChannelField), timer);
  machine.finish(Datum(cell));
}

void Library::stopTimer(bool restarts) {
  if (!machine.takeTurn())
    return;
  Channel *timer = getPrimitive()->timer;
  if (!timer)
    return machine.finish(Datum(heap.makeUnknown()));
  bool wasArmed = std::exchange(timer->isArmed, false);
  if (restarts) {
    scheduler.startTimer(timer, getArg(1));
    if (!timer->callback.isZero() && timer->waiters.empty())
      machine.spawn(timer->callback, {}, timer);
  }
  machine.finish(Datum::of(wasArmed));
}

void Library::step() {
  using Driver = Channel::Driver;
  switch (frame.model) {
  case Model::None:
    llvm_unreachable("the frame has a body");
  case Model::Start:
    return start();
  case Model::Unknown:
  case Model::Input:
    return callUnknown();
  case Model::Harmless:
    // It calls the writer.
    if (frame.function->op.getName().starts_with("fmt.F"))
      heap.expose(getArg(0));
    return machine.finish({}, /*isOpaque=*/true);
  case Model::Halt:
    return run.abandon();
  case Model::Sync:
    return stepSync();
  case Model::Atomic:
    return stepAtomic();
  case Model::Sleep:
  case Model::Gosched:
    if (frame.phase++ != 0)
      return machine.finish({});
    run.steps += frame.model == Model::Sleep ? sleepCost : 0;
    self.lastSynchronized = self.steps;
    scheduler.sleep(self, getArg(0).number);
    return machine.retry();
  case Model::Goexit:
    self.isExiting = true;
    self.frames.pop_back();
    return machine.unwind();
  case Model::After:
    return machine.finish(Datum(makeTimer(Driver::Timer)));
  case Model::Tick:
    return machine.finish(Datum(makeTimer(Driver::Ticker)));
  case Model::NewTimer:
    return finishWithTimer(makeTimer(Driver::Timer));
  case Model::NewTicker:
    return finishWithTimer(makeTimer(Driver::Ticker));
  case Model::AfterFunc: {
    Channel *timer = makeTimer(Driver::Timer);
    timer->callback = getArg(1);
    machine.spawn(timer->callback, {}, timer);
    return finishWithTimer(timer);
  }
  case Model::StopTimer:
  case Model::ResetTimer:
    return stopTimer(frame.model == Model::ResetTimer);
  case Model::NewError:
    return machine.finish(Datum(heap.makeUnique()));
  case Model::ErrorIs:
    if (getArg(0).isZero() || getArg(0) == getArg(1))
      return machine.finish(Datum::of(getArg(0) == getArg(1)));
    return machine.finish({}, /*isOpaque=*/true);
  case Model::Random: {
    Unknown *number = heap.makeUnknown();
    number->low = 0;
    number->high =
        std::max<int64_t>(guesser.getInteger(getArg(args.size() - 1)), 1) - 1;
    return machine.finish(Datum(number));
  }
  case Model::Processors:
    if (!machine.processors) {
      machine.processors = heap.makeUnknown();
      machine.processors->low = 1;
    }
    return machine.finish(Datum(machine.processors));
  }
}

void stepModel(Machine &machine) { Library(machine).step(); }

} // namespace gomlir::go::concurrency
