// The constraints of points-to analysis, and their least solution.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_INCLUSIONGRAPH_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_INCLUSIONGRAPH_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/SparseBitVector.h"

#include <deque>
#include <functional>

namespace gomlir::go {

/// Each slot holds a set of slots: those that it may point to. Constraints may
/// be added at any time, also by a rule while the graph is being solved.
class InclusionGraph {
public:
  using Slot = unsigned;
  using Set = llvm::SparseBitVector<>;

  /// Gives the first of `count` consecutive slots.
  Slot addSlots(unsigned count) {
    slots.resize(slots.size() + count);
    return slots.size() - count;
  }

  void addTarget(Slot slot, Slot target) {
    if (slots[slot].targets.test_and_set(target))
      pending.insert(slot);
  }

  /// `to` points to all that `from` does.
  void addEdge(Slot to, Slot from) {
    if (to == from || !edges.insert({to, from}).second)
      return;
    slots[from].successors.push_back(to);
    include(to, slots[from].targets);
  }

  /// Applies `rule` once to each present and future target of `slot`.
  void addRule(Slot slot, std::function<void(Slot)> rule) {
    slots[slot].rules.push_back(&rules.emplace_back(rule));
    for (Slot target : slots[slot].handled)
      rule(target);
  }

  void solve() {
    while (!pending.empty()) {
      Entry &entry = slots[pending.pop_back_val()];
      Set added = entry.targets - entry.handled;
      entry.handled |= added;
      for (Slot successor : entry.successors)
        include(successor, added);
      // A rule that is added meanwhile has seen these targets already.
      for (size_t i = 0, end = entry.rules.size(); i < end; ++i)
        for (Slot target : added)
          (*entry.rules[i])(target);
    }
  }

  const Set &getTargets(Slot slot) const { return slots[slot].targets; }

private:
  struct Entry {
    Set targets;
    Set handled;
    llvm::SmallVector<Slot, 2> successors;
    llvm::SmallVector<const std::function<void(Slot)> *, 0> rules;
  };

  void include(Slot slot, const Set &targets) {
    bool hasGrown = slots[slot].targets |= targets;
    if (hasGrown)
      pending.insert(slot);
  }

  std::deque<Entry> slots;
  std::deque<std::function<void(Slot)>> rules;
  llvm::DenseSet<std::pair<Slot, Slot>> edges;
  llvm::SetVector<Slot> pending;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_INCLUSIONGRAPH_H
