// A loop whose checks can be made beforehand loses them, and can then be
// vectorised. If its guard fails, a copy runs that has them all, and panics
// where the loop always did.

#include "lib/CodeGen/CopyLoop.h"
#include "lib/CodeGen/LoopGuard.h"
#include "lib/CodeGen/Stages.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopIdiomRecognize.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gomlir::codegen {

constexpr size_t maxLoopSize = 400;
/// A guard costs as much as a few iterations.
constexpr unsigned minTripCount = 5;

static bool isPlain(const Instruction &instruction) {
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return store->isSimple();
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
      intrinsic && intrinsic->isAssumeLikeIntrinsic())
    return !intrinsic->isLifetimeStartOrEnd();
  return !instruction.mayHaveSideEffects() && !instruction.isAtomic() &&
         (!isa<CallBase>(instruction) || isa<IntrinsicInst>(instruction));
}

static bool isCandidate(const Loop &loop) {
  if (!loop.isInnermost())
    return false;
  size_t size = 0;
  for (BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (++size > maxLoopSize || !isPlain(instruction))
        return false;
  SmallVector<BasicBlock *> exits;
  loop.getExitBlocks(exits);
  return any_of(exits, [](BasicBlock *exit) { return findPanic(*exit); });
}

/// The fallback is not worth more code.
static void markFallback(BasicBlock &latch) {
  LLVMContext &context = latch.getContext();
  auto flag = [&](StringRef name) {
    return MDNode::get(context, MDString::get(context, name));
  };
  Instruction *end = latch.getTerminator();
  end->setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(
          context, end->getMetadata(LLVMContext::MD_loop), {},
          {flag(fallbackLoopAttribute), flag("llvm.loop.disable_nonforced")}));
}

static void version(Loop &loop, const LoopGuard &guard) {
  for (BranchInst *check : guard.checks)
    if (BasicBlock *exit =
            check->getSuccessor(loop.contains(check->getSuccessor(0)) ? 1 : 0);
        exit->getSinglePredecessor())
      findPanic(*exit)->addFnAttr(
          Attribute::get(check->getContext(), fallbackCheckAttribute));
  markFallback(*copyLoop(loop, guard.fails, ".checked").latch);

  for (BranchInst *check : guard.checks)
    check->setCondition(ConstantInt::getBool(
        check->getContext(), loop.contains(check->getSuccessor(0))));
  for (auto [load, value] : guard.loads)
    load->replaceAllUsesWith(value);
}

/// Does for the fast loops what the passes before this one could not.
static void tidy(Function &function, FunctionAnalysisManager &analyses) {
  FunctionPassManager passes;
  passes.addPass(SimplifyCFGPass());
  passes.addPass(EarlyCSEPass());
  passes.addPass(InstCombinePass());
  passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                                 /*UseMemorySSA=*/true));
  passes.addPass(createFunctionToLoopPassAdaptor(LoopIdiomRecognizePass()));
  passes.run(function, analyses);
}

PreservedAnalyses VersionLoopsPass::run(Function &function,
                                        FunctionAnalysisManager &analyses) {
  if (function.getParent()->getModuleFlag("go-no-version-loops"))
    return PreservedAnalyses::all();
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  SmallVector<Loop *, 4> candidates = loops.getLoopsInPreorder();
  erase_if(candidates, [](Loop *loop) { return !isCandidate(*loop); });
  if (candidates.empty())
    return PreservedAnalyses::all();

  LoopAnalyses known{analyses.getResult<DominatorTreeAnalysis>(function),
                     analyses.getResult<ScalarEvolutionAnalysis>(function),
                     analyses.getResult<AAManager>(function)};
  for (Loop *loop : candidates)
    simplifyLoop(loop, &known.dominators, &loops, &known.evolution,
                 &analyses.getResult<AssumptionAnalysis>(function),
                 /*MSSAU=*/nullptr, /*PreserveLCSSA=*/false);

  // All guards are made first, since the first copy makes the analyses stale.
  SmallVector<std::pair<Loop *, LoopGuard>> guarded;
  for (Loop *loop : candidates) {
    unsigned trips = known.evolution.getSmallConstantMaxTripCount(loop);
    if (loop->isLoopSimplifyForm() && (trips == 0 || trips >= minTripCount))
      if (std::optional<LoopGuard> guard = emitLoopGuard(*loop, known))
        guarded.emplace_back(loop, std::move(*guard));
  }
  for (auto &[loop, guard] : guarded)
    formLCSSA(*loop, known.dominators, &loops, /*SE=*/nullptr);
  for (auto &[loop, guard] : guarded)
    version(*loop, guard);

  analyses.invalidate(function, PreservedAnalyses::none());
  if (!guarded.empty())
    tidy(function, analyses);
  return PreservedAnalyses::none();
}

} // namespace gomlir::codegen
