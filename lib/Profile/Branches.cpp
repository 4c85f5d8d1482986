#include "lib/Profile/Branches.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

#include <array>

using namespace llvm;

namespace gomlir::profile {

/// A branch is judged by so many instructions on each side.
constexpr size_t armLength = 48;
constexpr uint64_t minBranchSamples = 6;
/// How many samples a side would have had if it were as frequent as the other,
/// for their absence to count.
constexpr double minMissingSamples = 3;
constexpr double maxOdds = 32;
/// Weights are integers, so odds of one are written as this.
constexpr uint32_t unitWeight = 64;

namespace {

/// The start of one side of a branch.
struct Arm {
  double getDensity() const {
    return (static_cast<double>(samples) + 1) / static_cast<double>(size + 1);
  }

  uint64_t samples = 0;
  size_t size = 0;
};

} // namespace

static Arm measure(const DomTreeNode *start, const DILocation *branch,
                   const FunctionSamples &samples) {
  Arm arm;
  SmallSet<unsigned, 16> lines;
  lines.insert(branch->getLine());
  SmallVector<const DomTreeNode *> work = {start};
  for (size_t next = 0; next < work.size() && arm.size < armLength; ++next) {
    BasicBlock *block = work[next]->getBlock();
    append_range(work, work[next]->children());
    if (isa<UnreachableInst>(block->getTerminator()))
      continue;
    for (const Instruction &instruction : *block) {
      const DILocation *frame = instruction.getDebugLoc();
      while (frame && frame->getInlinedAt() != branch->getInlinedAt())
        frame = frame->getInlinedAt();
      if (!frame || frame->getLine() == branch->getLine())
        continue;
      // A call stands for the start of its callee.
      arm.size += isa<CallBase>(instruction) ? armLength / 4 : 1;
      if (auto line = samples.lines.find(frame->getLine());
          lines.insert(frame->getLine()).second && line != samples.lines.end())
        arm.samples += line->second;
    }
  }
  return arm;
}

static void weighSwitch(Instruction &branch, ArrayRef<Arm> arms) {
  DenseMap<BasicBlock *, unsigned> edges;
  for (BasicBlock *next : successors(&branch))
    ++edges[next];
  SmallVector<uint64_t> weights;
  for (auto [arm, next] : zip(arms, successors(&branch)))
    weights.push_back((arm.samples * 8 + 1) * unitWeight / edges[next] + 1);
  setBranchWeights(branch, fitWeights(weights), /*IsExpected=*/false);
}

static void weighTwoWay(Instruction &branch, ArrayRef<Arm> arms) {
  const size_t rare = arms[0].getDensity() < arms[1].getDensity() ? 0 : 1;
  const size_t usual = 1 - rare;
  const double ratio = arms[usual].getDensity() / arms[rare].getDensity();
  // Where both sides meet, there are the samples of both.
  const double odds =
      branch.getSuccessor(usual)->getSinglePredecessor() ? ratio : ratio - 1;
  if (!branch.getSuccessor(rare)->getSinglePredecessor() || odds < 2 ||
      arms[usual].getDensity() * static_cast<double>(arms[rare].size) <
          minMissingSamples)
    return;
  std::array<uint32_t, 2> weights;
  weights[rare] = unitWeight;
  weights[usual] = static_cast<uint32_t>(std::min(odds, maxOdds) * unitWeight);
  setBranchWeights(branch, weights, /*IsExpected=*/false);
}

static bool needsWeights(Instruction &branch, const LoopInfo &loops) {
  if (!isa<BranchInst, SwitchInst>(branch) || branch.getNumSuccessors() < 2 ||
      hasProfMD(branch))
    return false;
  // LLVM knows better how often checks fail and loops end.
  const Loop *loop = loops.getLoopFor(branch.getParent());
  return isa<SwitchInst>(branch) ||
         none_of(successors(&branch), [&](BasicBlock *next) {
           return isa<UnreachableInst>(next->getTerminator()) ||
                  loops.getLoopFor(next) != loop;
         });
}

void weighBranches(Function &function, SampleFinder findSamples) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (BasicBlock &block : function) {
    Instruction &branch = *block.getTerminator();
    if (!needsWeights(branch, loops) ||
        !dominators.isReachableFromEntry(&block))
      continue;
    const DILocation *frame = branch.getDebugLoc();
    const FunctionSamples *samples = findSamples(frame);
    if (!samples)
      continue;
    SmallVector<Arm> arms;
    for (BasicBlock *next : successors(&branch))
      arms.push_back(measure(dominators[next], frame, *samples));
    if (none_of(arms,
                [](const Arm &arm) { return arm.samples >= minBranchSamples; }))
      continue;
    if (isa<SwitchInst>(branch))
      weighSwitch(branch, arms);
    else
      weighTwoWay(branch, arms);
  }
}

} // namespace gomlir::profile
