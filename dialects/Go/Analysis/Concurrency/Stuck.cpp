// A goroutine is stuck if no goroutine that can still run reaches what it waits
// for, much as Go's own leak profile has it. So a run need not have ended.

#include "dialects/Go/Analysis/Concurrency/Stuck.h"

#include "dialects/Go/Analysis/Concurrency/Describe.h"
#include "dialects/Go/Analysis/Concurrency/Locks.h"
#include "llvm/ADT/BitVector.h"

using namespace mlir;

namespace gomlir::go::concurrency {

using State = Goroutine::State;
using Kind = Wait::Kind;

/// After so many steps, a mutex is taken not to have been handed to another
/// goroutine to unlock.
static constexpr uint64_t maxHandOverSteps = 20000;
/// Causes are sought among so many goroutines.
static constexpr size_t maxExamined = 32;
/// A longer chain of goroutines that wait for locks is taken not to end.
static constexpr unsigned maxLockChain = 3;

static bool isEndless(const CFGLoop &loop) {
  SmallVector<Block *> exits;
  loop.getExitBlocks(exits);
  return llvm::all_of(
      exits, [](Block *exit) { return isa<PanicOp>(exit->getTerminator()); });
}

namespace {

/// The loops around the op at which a goroutine waits, in all its frames.
struct Surroundings {
  explicit Surroundings(const Goroutine &goroutine) {
    unsigned depth = 0;
    for (const Frame &frame : goroutine.frames)
      if (frame.model == Model::None)
        for (CFGLoop *loop = frame.function->getLoop(frame.op->getBlock());
             loop; loop = loop->getParentLoop()) {
          ++depth;
          hasNoExit |= isEndless(*loop);
        }
    // Every wait on a condition has a loop of its own.
    awaitsWork = llvm::any_of(goroutine.waits, [&](const Wait &wait) {
      return (wait.kind == Kind::Receive && depth > 0) ||
             (wait.kind == Kind::Cond && depth > 1);
    });
  }

  bool hasNoExit = false;
  bool awaitsWork = false;
};

class Examiner {
public:
  Examiner(Run &run, Heap &heap, Scheduler &scheduler)
      : run(run), heap(heap), goroutines(scheduler.getGoroutines()) {}

  void examine(const SmallVectorImpl<Datum> *survivors) {
    findUnreachable();
    if (stuck.empty())
      return;
    excuse(survivors);
    reportCauses();
  }

private:
  /// Adds to `reached` the waiters that `roots` lead to and `admits` accepts,
  /// and goes on from their frames.
  void spread(SmallVector<Datum> roots, DenseSet<Goroutine *> &reached,
              function_ref<bool(Goroutine &)> admits) {
    llvm::append_range(roots, heap.getGlobals());
    DenseSet<Object *> seen;
    while (!roots.empty()) {
      SmallVector<Datum> further;
      heap.traverse(roots, [&](Object *object) {
        if (!seen.insert(object).second)
          return false;
        for (Goroutine *waiter : getWaiters(object))
          if (admits(*waiter) && reached.insert(waiter).second)
            waiter->addRoots(further);
        return true;
      });
      roots = std::move(further);
    }
  }

  static ArrayRef<Goroutine *> getWaiters(Datum datum) {
    if (auto *channel = datum.as<Channel>())
      return channel->waiters;
    if (auto *primitive = datum.as<Primitive>())
      return primitive->waiters;
    return {};
  }

  /// Whether only the holders of its mutex matter, and none of them goes on.
  bool isLockedOut(Goroutine &goroutine, unsigned depth = 0) {
    if (!waitsForLock(goroutine) ||
        Scheduler::canEndByItself(goroutine.waits[0]) ||
        run.steps - goroutine.waitsSince < maxHandOverSteps)
      return false;
    return depth > maxLockChain ||
           llvm::any_of(getBlockers(goroutine), [&](Goroutine *holder) {
             return (holder->state == State::Done && !isAnyStarved) ||
                    isLockedOut(*holder, depth + 1);
           });
  }

  /// Whether the entry's caller may still unlock its mutex.
  static bool awaitsCaller(const Goroutine &goroutine) {
    return waitsForLock(goroutine) && goroutine.waits[0].object->isShared &&
           llvm::any_of(getBlockers(goroutine), [](Goroutine *holder) {
             return holder->state == State::Done && !holder->start;
           });
  }

  void findUnreachable() {
    DenseSet<Goroutine *> live;
    SmallVector<Datum> roots;
    bool isAnyWaiting = false;
    for (Goroutine &goroutine : goroutines) {
      if (goroutine.state == State::Done)
        continue;
      if (goroutine.state == State::Waiting && !awaitsCaller(goroutine) &&
          llvm::none_of(goroutine.waits, Scheduler::canEndByItself)) {
        isAnyWaiting = true;
        continue;
      }
      live.insert(&goroutine);
      goroutine.addRoots(roots);
      isAnyStarved |= goroutine.state == State::Runnable &&
                      run.steps - goroutine.lastChosen > maxHandOverSteps / 8;
    }
    if (!isAnyWaiting)
      return;
    isAnyLive = !live.empty();
    if (isAnyLive)
      spread(roots, live, [&](Goroutine &each) { return !isLockedOut(each); });
    for (Goroutine &goroutine : goroutines)
      if (goroutine.state == State::Waiting && !live.contains(&goroutine))
        stuck.push_back(&goroutine);
  }

  /// Whether it is `<-make(chan T)`, which keeps a program of other goroutines
  /// running.
  bool isParkedOnPurpose(const Goroutine &goroutine) const {
    auto receive = dyn_cast_if_present<ChanRecvOp>(goroutine.frames.back().op);
    auto make =
        receive ? receive.getChan().getDefiningOp<ChanMakeOp>() : nullptr;
    return make && make->hasOneUse() && !goroutine.start &&
           (isAnyLive || llvm::any_of(goroutines, [](const Goroutine &each) {
              return each.hasHiddenOrder;
            }));
  }

  /// Drops the goroutines that are meant to wait.
  void excuse(const SmallVectorImpl<Datum> *survivors) {
    DenseSet<Goroutine *> excused;
    // What the program still had when it ended, it could still have used; and
    // one that ends on a signal or an error need not wait for anything.
    if (survivors)
      spread({survivors->begin(), survivors->end()}, excused,
             [&](Goroutine &each) {
               Surroundings loops(each);
               return !waitsForLock(each) &&
                      (loops.awaitsWork || loops.hasNoExit ||
                       run.hasGuessedError ||
                       goroutines.front().wasWokenByOutside);
             });
    llvm::erase_if(stuck, [&](Goroutine *each) {
      Surroundings loops(*each);
      bool isOnNil = llvm::any_of(
          each->waits, [](const Wait &wait) { return !wait.object; });
      return excused.contains(each) ||
             each->frames.back().model == Model::Start ||
             (each->start && loops.awaitsWork && loops.hasNoExit) ||
             (isOnNil && run.hasGuessedNilChannel) || isParkedOnPurpose(*each);
    });
  }

  /// Those among `stuck` that could have woken each, however indirectly.
  SmallVector<llvm::BitVector> findDependencies() {
    SmallVector<llvm::BitVector> needs(stuck.size(),
                                       llvm::BitVector(stuck.size()));
    auto indexOf = [&](Goroutine *each) {
      return static_cast<size_t>(llvm::find(stuck, each) - stuck.begin());
    };
    for (auto [index, goroutine] : llvm::enumerate(stuck)) {
      needs[index].set(index);
      if (waitsForLock(*goroutine))
        for (Goroutine *holder : getBlockers(*goroutine))
          if (size_t other = indexOf(holder); other < stuck.size())
            needs[index].set(other);
      SmallVector<Datum> roots(heap.getGlobals());
      goroutine->addRoots(roots);
      heap.traverse(roots, [&, index = index](Object *object) {
        for (Goroutine *waiter : getWaiters(object))
          if (size_t other = indexOf(waiter);
              other < stuck.size() && !waitsForLock(*waiter))
            needs[other].set(index);
        return true;
      });
    }
    for (size_t via = 0; via < stuck.size(); ++via)
      for (llvm::BitVector &row : needs)
        if (row[via])
          row |= needs[via];
    return needs;
  }

  /// The lower, the likelier that its op is the one at fault.
  static unsigned rank(Goroutine *goroutine) {
    if (waitsForLock(*goroutine)) {
      size_t length = findLockCycle(goroutine).size();
      return length == 0 ? 7 : std::min<size_t>(length - 1, 1);
    }
    if (findContended(*goroutine))
      return 2;
    Kind kind = goroutine->waits[0].kind;
    return kind == Kind::Group     ? 6
           : kind == Kind::Receive ? 5
           : kind == Kind::Cond    ? 4
                                   : 3;
  }

  /// Whether one of `others`, which waits elsewhere, could have woken it.
  bool dependsOnAny(const Goroutine &goroutine, ArrayRef<Goroutine *> others) {
    SmallVector<Datum> roots;
    for (Goroutine *other : others)
      if (other->locate() != goroutine.locate())
        other->addRoots(roots);
    bool found = false;
    heap.traverse(roots, [&](Object *object) {
      found |= llvm::is_contained(getWaiters(object), &goroutine);
      return !found;
    });
    return found;
  }

  void reportCauses() {
    // Of those that wait alike, one will do.
    DenseSet<std::pair<Operation *, Waitable *>> seen;
    llvm::erase_if(stuck, [&](Goroutine *each) {
      return !seen.insert({each->locate(), each->waits[0].object}).second &&
             !findContended(*each);
    });
    SmallVector<Goroutine *> omitted(
        llvm::drop_begin(stuck, std::min(stuck.size(), maxExamined)));
    stuck.truncate(std::min(stuck.size(), maxExamined));
    SmallVector<llvm::BitVector> needs = findDependencies();
    for (auto [index, row] : llvm::enumerate(needs)) {
      // A cause depends only on those that depend on it.
      if (row.find_first() != static_cast<int>(index) ||
          llvm::any_of(row.set_bits(), [&, index = index](unsigned other) {
            return !needs[other][index];
          }))
        continue;
      Goroutine *culprit = stuck[index];
      for (unsigned other : row.set_bits())
        if (rank(stuck[other]) < rank(culprit))
          culprit = stuck[other];
      if (dependsOnAny(*culprit, omitted))
        continue;
      std::optional<Finding> finding = describeStuck(*culprit);
      if (!finding)
        continue;
      finding->note(culprit->start, "the goroutine starts here");
      finding->related.push_back(finding->op);
      size_t added = 0;
      for (auto [other, theirs] : llvm::enumerate(needs)) {
        Operation *op = stuck[other]->locate();
        if (!theirs[index] || llvm::is_contained(finding->related, op))
          continue;
        finding->related.push_back(op);
        if (added++ < maxNotes)
          finding->note(op, "another goroutine then waits for ever here");
      }
      run.findings.push_back(std::move(*finding));
    }
  }

  Run &run;
  Heap &heap;
  std::deque<Goroutine> &goroutines;
  SmallVector<Goroutine *> stuck;
  bool isAnyLive = false;
  bool isAnyStarved = false;
};

} // namespace

void findStuck(Run &run, Heap &heap, Scheduler &scheduler,
               const SmallVectorImpl<Datum> *survivors) {
  Examiner(run, heap, scheduler).examine(survivors);
}

void findKeptLocks(Run &run, const Goroutine &goroutine, Operation *exit) {
  FuncOp function = run.entry.function->op;
  if (run.entry.isMain || run.entry.isTest || goroutine.hasBorrowedLock ||
      function.getName().rsplit('.').second.contains_insensitive("lock"))
    return;
  for (Primitive *mutex : goroutine.locks) {
    const Primitive::Hold *hold = findHold(mutex, &goroutine);
    if (!hold || !mutex->isShared || mutex->isLent ||
        hold->op->getParentOp() != function)
      continue;
    SyncCallMatcher unlock =
        m_SyncCall(hold->isExclusive ? SyncKind::Unlock : SyncKind::RUnlock);
    if (llvm::any_of(function.getOps<CallOp>(),
                     [&](CallOp call) { return unlock.match(call); }))
      run.findings
          .emplace_back(exit, nameOf("mutex", mutex) +
                                  " stays locked at this return, so the next "
                                  "to lock it blocks for ever")
          .note(hold->op, "it is locked here")
          .related.push_back(hold->op);
  }
}

} // namespace gomlir::go::concurrency
