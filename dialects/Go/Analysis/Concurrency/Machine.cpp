#include "dialects/Go/Analysis/Concurrency/Machine.h"

#include "dialects/Go/Analysis/Concurrency/Stuck.h"
#include "dialects/Go/IR/Values.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go::concurrency {

using State = Goroutine::State;

/// A computation that takes more steps without synchronising is skipped, and so
/// is one that takes half the run's patience.
static constexpr uint64_t maxQuietSteps = 20000;
static constexpr size_t maxGoroutines = 1200;
static constexpr size_t maxFrames = 200;
static constexpr size_t maxAnswers = 32;

Data Machine::get(ValueRange values) {
  Data data;
  for (Value value : values)
    data.push_back(get(value));
  return data;
}

void Machine::retry() {
  Frame &frame = getFrame();
  frame.next = frame.op;
  mustChoose = true;
}

bool Machine::takeTurn() {
  if (scheduler.takeTurn(*current))
    return true;
  retry();
  return false;
}

void Machine::reach(Block *block) {
  Frame &frame = getFrame();
  frame.next = &block->front();
  auto [entry, isNew] = coverage.runs.try_emplace(block, coverage.run);
  if (isNew && frame.function->synchronizes)
    coverage.lastProgress = coverage.run;
  if (isNew || std::exchange(entry->second, coverage.run) != coverage.run)
    lastNovelty = run.steps;
}

void Machine::jump(Operation *branch, unsigned successor) {
  Block *block = branch->getSuccessor(successor);
  if (block->getNumArguments() != 0) {
    Data args = get(cast<BranchOpInterface>(branch)
                        .getSuccessorOperands(successor)
                        .getForwardedOperands());
    for (auto [argument, datum] : llvm::zip(block->getArguments(), args))
      set(argument, datum);
  }
  reach(block);
}

Frame &Machine::pushModel(Model model, ArrayRef<Datum> args, Operation *site) {
  Frame &frame = current->frames.emplace_back();
  frame.model = model;
  frame.site = site;
  frame.registers.assign(args);
  frame.enteredAt = current->steps;
  return frame;
}

void Machine::enter(Function &function, ArrayRef<Datum> args, Operation *site) {
  if (current->frames.size() > maxFrames ||
      args.size() != function.op.getNumArguments())
    return run.abandon();
  Frame &frame = pushModel(function.model, args, site);
  frame.function = &function;
  frame.syncKind = function.syncKind;
  if (function.model != Model::None)
    return;

  // The parameters come first.
  if (function.registers.empty())
    for (Block &block : function.op) {
      for (Value argument : block.getArguments())
        function.registers.try_emplace(argument, function.registers.size());
      for (Operation &op : block)
        for (Value result : op.getResults())
          function.registers.try_emplace(result, function.registers.size());
    }
  frame.registers.resize(function.registers.size());
  run.steps += frame.registers.size() / 64;
  reach(&function.op.front());
  frame.op = frame.next;
}

void Machine::lendLocks() {
  for (Primitive *mutex : current->locks)
    mutex->isLent |= mutex->isShared && !mutex->holds.empty();
}

void Machine::callUnknown(ArrayRef<Datum> data, Operation *site,
                          Datum question) {
  Data args(data);
  args.push_back(question);
  pushModel(Model::Input, args, site);
}

void Machine::call(Datum callee, ArrayRef<Datum> args, Operation *site) {
  callee = resolve(callee);
  Data all(args);
  auto *closure = callee.as<Closure>();
  if (!closure) {
    if (callee.isZero())
      return run.abandon();
    // A function without results is how a callee hands back the duty to unlock.
    if (!site || site->getNumResults() == 0)
      lendLocks();
    return callUnknown(args, site, callee);
  }
  if (!closure->function) {
    pushModel(Model::Sync, closure->captures, site).syncKind =
        SyncKind::ContextCancel;
    return;
  }
  llvm::append_range(all, closure->captures);
  enter(run.program.getFunction(closure->function), all, site);
}

void Machine::callMethod(Datum receiver, MethodAttr method,
                         ArrayRef<Datum> args, Operation *site) {
  receiver = resolve(receiver);
  if (receiver.isZero())
    return run.abandon();
  StringRef name = method.getName();
  auto *box = receiver.as<Box>();
  Data all = {receiver};
  llvm::append_range(all, args);

  if (box && !box->type) {
    pushModel(Model::Sync, box->value, site).syncKind =
        name == "Lock" ? SyncKind::RLock : SyncKind::RUnlock;
    return;
  }
  if (box)
    if (auto symbol = run.program.getMethods().find(box->type, method)) {
      Function &function = run.program.getFunction(run.program.lookup(symbol));
      all.front() = function.op.getArgumentTypes().front() == box->type
                        ? box->value
                        : heap.makeCell(box->value);
      return enter(function, all, site);
    }
  std::optional<SyncCall> known = site ? matchSyncCall(site) : std::nullopt;
  if (receiver.as<Context>() ||
      (known && known->kind >= SyncKind::ContextDone)) {
    pushModel(Model::Sync, all, site).syncKind =
        llvm::StringSwitch<SyncKind>(name)
            .Case("Done", SyncKind::ContextDone)
            .Case("Err", SyncKind::ContextErr)
            .Default(SyncKind::ContextValue);
    return;
  }
  if (isHaltName(name) ||
      (run.entry.isTest && !args.empty() && name.starts_with("Error")))
    return run.abandon();
  if (name.ends_with("Unlock"))
    lendLocks();
  callUnknown(
      all, site,
      Datum::of(reinterpret_cast<intptr_t>(method.getAsOpaquePointer())));
}

void Machine::endEntry(ArrayRef<Datum> results) {
  for (Datum result : results)
    heap.share(result);
  if (run.entry.isMain || run.entry.isTest)
    current->addRoots(survivors.emplace());
}

/// Whether a return tells the caller that there is nothing to undo: it has no
/// results, or its last is an error or false.
static bool isFailure(Operation *op, ArrayRef<Datum> results) {
  if (!isa_and_present<ReturnOp>(op) || results.empty())
    return isa_and_present<ReturnOp>(op);
  Type type = op->getOperands().back().getType();
  Datum last = resolve(results.back());
  if (!isErrorType(type))
    return isBoolean(type) && last.isZero();
  auto *unknown = last.as<Unknown>();
  return unknown ? llvm::is_contained(unknown->differsFrom, Datum())
                 : !last.isZero();
}

void Machine::finish(ArrayRef<Datum> results, bool isOpaque) {
  if (current->frames.size() == 1) {
    if (!current->start) {
      endEntry(results);
      if (isFailure(getFrame().op, results))
        failedAt = getFrame().op;
    }
    current->frames.clear();
    return scheduler.retire(*current, State::Done);
  }
  Frame frame = std::move(getFrame());
  current->frames.pop_back();
  Operation *site = frame.site;
  if (!site || getFrame().op != site)
    return;
  for (auto [index, result] : llvm::enumerate(site->getResults()))
    set(result,
        index < results.size() ? results[index] : heap.makeUnknown(isOpaque));
  if (frame.model != Model::None && results.empty() &&
      site->getNumResults() == 1 && isBoolean(site->getResult(0).getType()))
    keepAnswer(frame);
}

/// A predicate that is asked again elsewhere keeps its answer; one that is
/// asked again in a loop, as `Scan` is, does not.
void Machine::keepAnswer(const Frame &frame) {
  Operation *site = frame.site;
  Data question(ArrayRef<Datum>(frame.registers));
  question.push_back(Datum::of(reinterpret_cast<intptr_t>(frame.function)));
  auto *answer = llvm::find_if(
      answers, [&](const Answer &each) { return each.question == question; });
  Answer fresh{question, site, get(site->getResult(0))};
  if (answer == answers.end()) {
    if (answers.size() == maxAnswers)
      answers.erase(answers.begin());
    answers.push_back(fresh);
  } else if (answer->site == site) {
    *answer = fresh;
  } else {
    set(site->getResult(0), answer->result);
  }
}

void Machine::spawn(Datum callee, ArrayRef<Datum> args, Channel *timer,
                    Primitive *group) {
  current->lastSynchronized = current->steps;
  Operation *start = current->locate();
  Frame &frame = scheduler.spawn(start).frames.emplace_back();
  frame.model = Model::Start;
  frame.site = start;
  frame.registers = {timer, group, callee};
  llvm::append_range(frame.registers, args);
  mustChoose = true;
}

void Machine::unwind() {
  while (!getFrame().deferScope) {
    Frame &frame = getFrame();
    if (current->isExiting && current->frames.size() == 1) {
      if (frame.model == Model::None)
        finish({});
      return;
    }
    // No model cleans up after a panic.
    if (frame.model != Model::None || current->frames.size() == 1)
      return run.abandon();
    current->frames.pop_back();
  }
  getFrame().isUnwinding = true;
  jump(getFrame().deferScope, 1);
}

void Machine::panic(std::optional<Finding> finding) {
  for (Frame &frame : current->frames) {
    if (!frame.deferScope)
      continue;
    Datum deferred = frame.registers[frame.function->registers.at(
        frame.deferScope.getFrame())];
    for (const DeferredCalls::Call &call : deferred.as<DeferredCalls>()->calls)
      if (auto *closure = resolve(call.callee).as<Closure>();
          !closure ||
          (closure->function && run.program.recovers(closure->function))) {
        current->isPanicking = true;
        return unwind();
      }
  }
  if (finding)
    run.findings.push_back(std::move(*finding));
  run.abandon();
}

void Machine::runDeferred(DeferRunOp op) {
  Frame &frame = getFrame();
  auto *deferred = get(op.getFrame()).as<DeferredCalls>();
  if (deferred && !deferred->calls.empty()) {
    frame.next = op;
    DeferredCalls::Call last = deferred->calls.pop_back_val();
    return call(last.callee, last.args, last.site);
  }
  frame.deferScope = nullptr;
  if (std::exchange(frame.isUnwinding, false) &&
      (current->isPanicking || current->isExiting))
    unwind();
}

void Machine::panicOnClosed(Channel *channel, StringRef action) {
  // That the outside closed it was only a guess, and so is the order if the
  // closer may have waited in a call that is not simulated.
  if (!channel->closedAt ||
      (channel->closer != current && channel->closer->hasHiddenOrder))
    return run.abandon();
  Finding finding{current->locate(), (action + " a closed channel").str()};
  finding.note(channel->closedAt, "it is closed here")
      .note(channel->origin, "the channel is made here")
      .note(current->start, "the goroutine starts here");
  if (channel->closer != current)
    finding.note(channel->closer->start,
                 "the goroutine that closes it starts here");
  finding.related.push_back(channel->closedAt);
  panic(std::move(finding));
}

void Machine::close(ChanCloseOp op) {
  if (!takeTurn())
    return;
  Channel *channel = guesser.getChannel(get(op.getChan()));
  if (!channel)
    return run.abandon();
  if (channel->isClosed)
    return panicOnClosed(channel, "close of");

  channel->closedAt = current->locate();
  channel->closer = current;
  scheduler.close(channel);
}

void Machine::select(Operation *op, ValueRange channels, ArrayRef<bool> sends,
                     ValueRange values, bool hasDefault) {
  SmallVector<Wait> cases;
  auto value = values.begin();
  for (auto [channel, isSend] : llvm::zip(channels, sends))
    cases.push_back({isSend ? Wait::Kind::Send : Wait::Kind::Receive,
                     guesser.getChannel(get(channel)),
                     isSend ? get(*value++) : Datum()});
  // `select {}` is how a goroutine says that it has no more to do.
  if (cases.empty() && !hasDefault) {
    if (!current->start)
      endEntry({});
    return scheduler.retire(*current, State::Done);
  }

  std::optional<Outcome> outcome =
      scheduler.select(*current, cases, hasDefault);
  if (!outcome)
    return retry();
  int index = outcome->index;
  if (index >= 0 && sends[index] && !outcome->ok)
    return panicOnClosed(cases[index].getChannel(), "send on");
  if (auto receive = dyn_cast<ChanRecvOp>(op)) {
    set(receive.getValue(), outcome->value);
    set(receive.getOk(), Datum::of(outcome->ok));
  } else if (auto select = dyn_cast<SelectOp>(op)) {
    set(select.getIndex(), Datum::of(index));
    set(select.getOk(), Datum::of(outcome->ok));
    if (index >= 0 && !sends[index])
      set(select.getReceived()[llvm::count(sends.take_front(index), false)],
          outcome->value);
  }
}

void Machine::executeControl(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case([&](cf::BranchOp) { jump(op, 0); })
      .Case([&](cf::CondBranchOp branch) {
        jump(op, guesser.getBoolean(get(branch.getCondition())) ? 0 : 1);
      })
      .Case([&](cf::SwitchOp branch) {
        if (std::optional<DenseIntElementsAttr> cases = branch.getCaseValues())
          for (auto [index, value] : llvm::enumerate(*cases))
            if (guesser.areEqual(get(branch.getFlag()),
                                 Datum::of(value.getSExtValue())))
              return jump(op, index + 1);
        jump(op, 0);
      })
      .Case([&](CallOp call) {
        enter(run.program.getFunction(run.program.lookup(call.getCalleeAttr())),
              get(call.getArgs()), op);
      })
      .Case([&](ReturnOp exit) { finish(get(exit.getValues())); })
      .Case([&](CallIndirectOp indirect) {
        call(get(indirect.getCallee()), get(indirect.getArgs()), op);
      })
      .Case([&](IfaceCallOp call) {
        callMethod(get(call.getReceiver()), getCalledMethod(call),
                   get(call.getArgs()), op);
      })
      .Case([&](GoOp go) { spawn(get(go.getCallee()), get(go.getArgs())); })
      .Case([&](DeferEnterOp scope) {
        if (!get(scope.getFrame()).as<DeferredCalls>())
          return run.abandon();
        getFrame().deferScope = scope;
        jump(op, 0);
      })
      // The machine keeps one scope for each call.
      .Case([&](DeferLinkOp) { run.abandon(); })
      .Case([&](DeferRunOp each) { runDeferred(each); })
      .Case([&](PanicOp) { panic(std::nullopt); })
      .Case([&](RecoverOp recover) {
        set(recover, std::exchange(current->isPanicking, false)
                         ? heap.makeUnique()
                         : Datum());
      })
      .Case([&](ChanSendOp send) {
        select(op, send.getChan(), true, send.getValue(), false);
      })
      .Case([&](ChanRecvOp receive) {
        select(op, receive.getChan(), false, {}, false);
      })
      .Case([&](SelectOp each) {
        select(op, each.getChans(), each.getSends(), each.getValues(),
               each.getHasDefault());
      })
      .Case([&](ChanCloseOp each) { close(each); })
      .Default([&](Operation *) {
        if (op->hasTrait<OpTrait::IsTerminator>() || op->getNumRegions() != 0)
          return run.abandon();
        if (!isMemoryEffectFree(op))
          heap.expose(get(op->getOperands()));
        for (Value result : op->getResults())
          set(result, heap.makeUnknown(/*isOpaque=*/true));
      });
}

/// Whatever the loop uses may have changed, and whatever it defines is opaque.
void Machine::skipLoop(CFGLoop &loop) {
  Data used;
  for (Block *block : loop.blocks())
    for (Operation &op : *block) {
      llvm::append_range(used, get(op.getOperands()));
      if (auto call = dyn_cast<CallOp>(op)) {
        auto *callee = heap.make<Closure>();
        callee->function =
            cast<FuncOp>(run.program.lookup(call.getCalleeAttr()));
        used.push_back(callee);
      }
    }
  heap.expose(used);

  std::optional<std::pair<Operation *, unsigned>> exit;
  for (Block *block : loop.blocks()) {
    for (Value argument : block->getArguments())
      set(argument, heap.makeUnknown(/*isOpaque=*/true));
    for (Operation &op : *block)
      for (Value result : op.getResults())
        set(result, heap.makeUnknown(/*isOpaque=*/true));
    for (auto [index, successor] : llvm::enumerate(block->getSuccessors()))
      if (!exit && !loop.contains(successor))
        exit.emplace(block->getTerminator(), index);
  }
  if (!exit)
    return scheduler.retire(*current, State::Spinning);
  run.isDoubtful |= !loop.getUniqueExitBlock();
  jump(exit->first, exit->second);
}

/// The outermost loop around a frame's op that cannot synchronise, or null.
static CFGLoop *findQuietLoop(Program &program, const Frame &frame) {
  if (frame.model != Model::None)
    return nullptr;
  auto isQuiet = [&](Block *block) {
    return llvm::none_of(*block, [&](Operation &op) {
      return program.synchronizes(&op) ||
             isa<CallIndirectOp, IfaceCallOp, DeferOp>(op);
    });
  };
  CFGLoop *quiet = nullptr;
  for (CFGLoop *loop = frame.function->getLoop(frame.op->getBlock());
       loop && llvm::all_of(loop->blocks(), isQuiet);
       loop = loop->getParentLoop())
    quiet = loop;
  return quiet;
}

/// Gives up the call or the loop that has taken so long, as if it were a call
/// of an unknown function.
void Machine::skipComputation() {
  std::vector<Frame> &frames = current->frames;
  uint64_t since = std::exchange(current->lastSynchronized, current->steps);
  size_t kept = frames.size();
  while (kept > 1 && frames[kept - 1].model == Model::None &&
         !frames[kept - 1].function->synchronizes &&
         frames[kept - 1].enteredAt >= since)
    --kept;

  if (CFGLoop *quiet = findQuietLoop(run.program, frames[kept - 1])) {
    frames.resize(kept);
    return skipLoop(*quiet);
  }
  if (kept == frames.size())
    return;
  frames.resize(kept + 1);
  auto *callee = heap.make<Closure>();
  callee->function = getFrame().function->op;
  callee->captures.assign(ArrayRef<Datum>(getFrame().registers)
                              .take_front(callee->function.getNumArguments()));
  heap.expose(Datum(callee));
  finish({}, /*isOpaque=*/true);
}

void Machine::step() {
  ++run.steps;
  ++current->steps;
  Frame &frame = getFrame();
  if (frame.model != Model::None)
    return stepModel(*this);
  Operation *op = frame.op = frame.next;
  if (current->steps - current->lastSynchronized > quietSteps) {
    mustChoose = true;
    return skipComputation();
  }
  frame.next = op->getNextNode();
  if (!evaluate(*this, op))
    executeControl(op);
}

void Machine::start() {
  current = &scheduler.spawn(nullptr);
  Function &function = *run.entry.function;
  // Callers in the package may pass only what suits it.
  bool isOpen =
      run.entry.isExported ||
      (!function.hasCallers && function.op.getLinkage() == Linkage::External);
  Data args;
  for (Type type : function.op.getArgumentTypes())
    args.push_back(isOpen ? heap.makeUnknown() : heap.makeGiven(type));
  enter(function, args, nullptr);
  if (run.entry.isMain)
    if (Function *init = run.program.findOwn("init"))
      enter(*init, {}, nullptr);
}

void Machine::execute(uint64_t patience) {
  quietSteps = std::min(patience / 2, maxQuietSteps);
  start();
  auto look = [&] {
    findStuck(run, heap, scheduler, survivors ? &*survivors : nullptr);
  };
  while (!run.isOver()) {
    if (run.steps - lastNovelty > patience ||
        scheduler.countLive() > maxGoroutines)
      return look();
    current = scheduler.choose();
    if (!current) {
      look();
      if (failedAt && run.findings.empty())
        findKeptLocks(run, scheduler.getGoroutines().front(), failedAt);
      if (!run.findings.empty() || !scheduler.wakeByOutside())
        return;
      continue;
    }
    mustChoose = false;
    current->lastChosen = run.steps;
    while (!mustChoose && !run.isOver() && current->state == State::Runnable &&
           run.steps - lastNovelty <= patience)
      step();
  }
}

} // namespace gomlir::go::concurrency
