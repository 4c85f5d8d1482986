#include "lib/Tuning/Plan.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gomlir::tuning {

template <typename Places>
static auto findNamed(Places &places, StringRef name) {
  const std::string wanted = removeSpaces(name);
  return find_if(places, [&](const auto &place) {
    return removeSpaces(place.name) == wanted;
  });
}

Plan Plan::match(const PackageEntry &entry, std::vector<FunctionPlace> places,
                 raw_ostream &warnings) {
  Plan plan;
  for (const auto &[name, wanted] : entry.functions) {
    auto place = findNamed(places, name);
    if (place == places.end()) {
      warnings << wanted.place << ": warning: there is no function " << name
               << '\n';
      continue;
    }
    Function &function = plan.functions.emplace_back(Function{*place, &wanted});
    function.loops.resize(place->loops.size());
    for (const auto &[header, loop] : wanted.loops) {
      auto found = findNamed(place->loops, header);
      if (found == place->loops.end())
        warnings << loop.place << ": warning: " << name << " has no loop `"
                 << header << "`\n";
      else if (loop.tile.size() > found->chain)
        warnings << loop.place << ": warning: `" << header
                 << "` does not begin a nest of " << loop.tile.size()
                 << " loops\n";
      else
        function.loops[found - place->loops.begin()] = &loop;
    }
  }
  return plan;
}

/// The positions of a loop's branches, in the innermost function that has all.
static SmallVector<const DILocation *> findBranches(const Loop &loop) {
  SmallVector<const DILocation *> branches;
  for (const BasicBlock *block : loop.blocks())
    if (const DILocation *location = block->getTerminator()->getDebugLoc();
        location && location->getLine() != 0)
      branches.push_back(location);
  for (const DILocation *frame = branches.empty() ? nullptr : branches.front();
       frame; frame = frame->getInlinedAt()) {
    auto lifted = map_to_vector(branches, [&](const DILocation *location) {
      while (location && location->getInlinedAt() != frame->getInlinedAt())
        location = location->getInlinedAt();
      return location;
    });
    if (!is_contained(lifted, nullptr))
      return lifted;
  }
  return {};
}

static const LoopEntry *findEntry(const Plan &plan, const Loop &loop) {
  SmallVector<const DILocation *> branches = findBranches(loop);
  auto hasAll = [&](const Span &span) {
    return !branches.empty() && all_of(branches, [&](const DILocation *at) {
      return span.contains(at->getFilename(), {at->getLine(), at->getColumn()});
    });
  };
  for (const Plan::Function &function : plan.functions)
    for (auto [place, entry] :
         reverse(zip(function.place.loops, function.loops)))
      if (hasAll(place.whole))
        return entry;
  return nullptr;
}

void Plan::addLoopHints(Module &module) const {
  if (all_of(functions,
             [](const Function &each) { return each.entry->loops.empty(); }))
    return;
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    for (Loop *loop : loops.getLoopsInPreorder()) {
      const LoopEntry *entry = findEntry(*this, *loop);
      if (!entry)
        continue;
      for (auto [hint, count] :
           {std::pair("llvm.loop.unroll.count", entry->unroll),
            {"llvm.loop.interleave.count", entry->interleave},
            {"llvm.loop.vectorize.width", entry->vectorWidth}})
        if (count)
          addStringMetadataToLoop(loop, hint, *count);
    }
  }
}

} // namespace gomlir::tuning
