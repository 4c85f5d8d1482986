#include "dialects/Go/Analysis/Concurrency/Locks.h"

#include "llvm/ADT/DenseSet.h"

using namespace mlir;

namespace gomlir::go::concurrency {

using State = Goroutine::State;
using Kind = Wait::Kind;

bool waitsForLock(const Goroutine &goroutine) {
  return goroutine.state == State::Waiting &&
         llvm::is_contained({Kind::Lock, Kind::RLock, Kind::Once},
                            goroutine.waits[0].kind);
}

SmallVector<Goroutine *> getBlockers(const Goroutine &goroutine) {
  SmallVector<Goroutine *> blockers;
  for (const Primitive::Hold &hold : goroutine.waits[0].getPrimitive()->holds)
    blockers.push_back(hold.goroutine);
  return blockers;
}

const Primitive::Hold *findHold(const Primitive *mutex,
                                const Goroutine *holder) {
  const auto *hold = llvm::find_if(
      mutex->holds, [&](auto each) { return each.goroutine == holder; });
  return hold == mutex->holds.end() ? nullptr : hold;
}

SmallVector<Goroutine *> findLockCycle(Goroutine *first) {
  SmallVector<Goroutine *> path;
  DenseSet<Goroutine *> seen;
  auto visit = [&](auto &self, Goroutine *each) -> bool {
    if (!waitsForLock(*each) || !seen.insert(each).second)
      return each == first && !path.empty();
    path.push_back(each);
    SmallVector<Goroutine *> blockers = getBlockers(*each);
    if (llvm::is_contained(blockers, first))
      return true;
    for (Goroutine *holder : blockers)
      if (self(self, holder))
        return true;
    path.pop_back();
    return false;
  };
  visit(visit, first);
  return path;
}

Primitive *findContended(const Goroutine &goroutine) {
  for (Primitive *mutex : goroutine.locks)
    if (findHold(mutex, &goroutine) && !mutex->waiters.empty())
      return mutex;
  return nullptr;
}

} // namespace gomlir::go::concurrency
