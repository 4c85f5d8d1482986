#include "dialects/Go/Analysis/Concurrency/LockOrder.h"

#include "dialects/Go/Analysis/Concurrency/Describe.h"

using namespace mlir;

namespace gomlir::go::concurrency {

void LockOrder::record(ArrayRef<Primitive *> held, const Primitive *mutex,
                       const Primitive::Hold &hold) {
  auto sharedName = [](const Primitive *each) {
    return each->isShared && !isa_and_present<AllocOp>(each->cell->origin)
               ? describe(each->cell)
               : "";
  };
  Name name = sharedName(mutex);
  if (name.empty())
    return;
  if (hold.isExclusive)
    writers.try_emplace(name, hold.op);

  std::set<Name> guards;
  for (const Primitive *other : held)
    if (other->holds.front().isExclusive)
      guards.insert(describe(other->cell));
  for (const Primitive *other : held) {
    // Two values of one type may well have an order, such as parent first.
    Name outer = sharedName(other);
    if (outer.empty() || other->isLent || (outer == name && other != mutex))
      continue;
    add({outer, name}, {other->holds.front(), hold, guards});
  }
}

void LockOrder::add(const Pair &names, const Nesting &nesting) {
  std::erase_if(nestings.try_emplace(names, nesting).first->second.guards,
                [&](const Name &guard) {
                  return guard == names.first ||
                         !nesting.guards.contains(guard);
                });
}

void LockOrder::merge(const LockOrder &other) {
  for (const auto &[names, nesting] : other.nestings)
    add(names, nesting);
  writers.insert(other.writers.begin(), other.writers.end());
}

SmallVector<Finding, 0> LockOrder::findConflicts() const {
  SmallVector<Finding, 0> findings;
  for (const auto &[names, one] : nestings) {
    const auto &[outer, inner] = names;
    if (outer == inner) {
      auto writer = writers.find(outer);
      if (writer != writers.end() && one.guards.empty())
        findings
            .emplace_back(one.inner.op,
                          "mutex " + outer +
                              " is read-locked twice, and blocks "
                              "for ever if a writer comes between")
            .note(one.outer.op, "it is first locked here")
            .note(writer->second, "a writer locks it here");
      continue;
    }
    auto reverse = nestings.find({inner, outer});
    if (outer > inner || reverse == nestings.end())
      continue;
    const Nesting &other = reverse->second;
    if ((!one.inner.isExclusive && !other.outer.isExclusive) ||
        (!one.outer.isExclusive && !other.inner.isExclusive) ||
        llvm::any_of(one.guards, [&](const Name &guard) {
          return other.guards.contains(guard);
        }))
      continue;
    findings
        .emplace_back(one.inner.op, "mutexes " + outer + " and " + inner +
                                        " are locked in two orders")
        .note(one.outer.op, outer + " is locked first here")
        .note(other.outer.op, "elsewhere " + inner + " is locked first, here")
        .note(other.inner.op, "and then " + outer + " here")
        .related.push_back(other.inner.op);
  }
  return findings;
}

} // namespace gomlir::go::concurrency
