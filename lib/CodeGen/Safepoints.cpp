// A goroutine notices a request to yield at a stack check or at a loop's poll.

#include "lib/CodeGen/CopyLoop.h"
#include "lib/CodeGen/Stages.h"
#include "lib/CodeGen/ThreadState.h"
#include "runtime/Stack/Layout.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace gomlir::codegen {

/// The most iterations that a loop may make without a poll.
constexpr unsigned maxShortTripCount = 16384;
/// In a loop of more instructions, a poll costs too little to be worth a copy.
constexpr size_t maxCopiedLoopSize = 128;

static bool isPanicEntry(const Function &function) {
  return function.getName().starts_with("gort_panic");
}

/// Whether `instruction` is a call whose use of the stack is not known to fit
/// the slack.
static bool needsStack(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call || call->isInlineAsm())
    return false;
  const Function *callee = call->getCalledFunction();
  return !callee || !(callee->isIntrinsic() || isPanicEntry(*callee) ||
                      is_contained({"memcmp", "bcmp"}, callee->getName()));
}

static bool isSafepoint(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->hasExactDefinition() &&
         callee->hasFnAttribute(stackCheckAttribute) &&
         !callee->hasFnAttribute(noSplitAttribute);
}

namespace {

/// Decides where the loops of a function poll.
class LoopJudge {
public:
  LoopJudge(Function &function, FunctionAnalysisManager &analyses)
      : loops(analyses.getResult<LoopAnalysis>(function)),
        dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)) {}

  bool needsPoll(const BasicBlock *latch, const BasicBlock *header);

  /// Gives each tight loop over memory a copy, which runs in its place if the
  /// loop is going to be long. Replaces its header in `polled` with the copy's.
  /// The analyses are stale afterwards.
  void copyTightLoops(MutableArrayRef<BasicBlock *> polled);

private:
  bool walksMemory(Instruction &instruction, const Loop &loop);
  Value *emitIsLong(Loop &loop);

  LoopInfo &loops;
  DominatorTree &dominators;
  ScalarEvolution &evolution;
};

} // namespace

/// Bounds multiply, so only a loop with a cheap body can be trusted to end.
static bool hasCheapBody(const Loop &loop) {
  auto makesCalls = [](BasicBlock *block) {
    return any_of(*block, [](Instruction &instruction) {
      auto *transfer = dyn_cast<MemIntrinsic>(&instruction);
      return transfer ? !isa<Constant>(transfer->getLength())
                      : needsStack(instruction);
    });
  };
  return loop.isInnermost() && none_of(loop.blocks(), makesCalls);
}

bool LoopJudge::needsPoll(const BasicBlock *latch, const BasicBlock *header) {
  const Loop *loop = loops.getLoopFor(header);
  if (!loop || loop->getHeader() != header || !loop->contains(latch))
    return true; // irreducible

  if (any_of(loop->blocks(), [&](BasicBlock *block) {
        return dominators.dominates(block, latch) &&
               any_of(*block, isSafepoint);
      }))
    return false;
  if (!hasCheapBody(*loop))
    return true;
  unsigned tripCount = evolution.getSmallConstantMaxTripCount(loop);
  return tripCount == 0 || tripCount > maxShortTripCount;
}

/// Whether `instruction` touches a new address in each iteration.
bool LoopJudge::walksMemory(Instruction &instruction, const Loop &loop) {
  Value *address = getLoadStorePointerOperand(&instruction);
  if (!address)
    return false;
  const auto *walk = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(address));
  return walk && walk->getLoop() == &loop && walk->isAffine();
}

/// Computes, in the preheader, whether a loop may run for too long. Returns
/// null unless it is a tight loop over memory, and that is known at its start.
Value *LoopJudge::emitIsLong(Loop &loop) {
  size_t size = 0;
  bool walks = false;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      ++size;
      walks = walks || walksMemory(instruction, loop);
    }
  if (!walks || size > maxCopiedLoopSize || !hasCheapBody(loop) ||
      getBooleanLoopAttribute(&loop, fallbackLoopAttribute))
    return nullptr;
  const SCEV *count = evolution.getSymbolicMaxBackedgeTakenCount(&loop);
  if (isa<SCEVCouldNotCompute>(count) ||
      (!loop.getLoopPreheader() &&
       !InsertPreheaderForLoop(&loop, &dominators, &loops, /*MSSAU=*/nullptr,
                               /*PreserveLCSSA=*/false)))
    return nullptr;

  // Any of the bounds will do, and one costs less than their minimum.
  if (isa<SCEVUMinExpr, SCEVSequentialUMinExpr>(count))
    if (BasicBlock *latch = loop.getLoopLatch();
        latch && loop.isLoopExiting(latch))
      if (const SCEV *atLatch = evolution.getExitCount(&loop, latch);
          !isa<SCEVCouldNotCompute>(atLatch))
        count = atLatch;

  Instruction *entry = loop.getLoopPreheader()->getTerminator();
  SCEVExpander expander(evolution, "trips", /*PreserveLCSSA=*/false);
  if (!expander.isSafeToExpandAt(count, entry))
    return nullptr;
  Value *trips = expander.expandCodeFor(count, count->getType(), entry);
  IRBuilder<> builder(entry);
  return builder.CreateFreeze(builder.CreateICmpUGE(
      builder.CreateZExtOrTrunc(trips, builder.getInt64Ty()),
      builder.getInt64(maxShortTripCount)));
}

void LoopJudge::copyTightLoops(MutableArrayRef<BasicBlock *> polled) {
  SmallVector<std::tuple<BasicBlock **, Loop *, Value *>> tight;
  for (BasicBlock *&header : polled)
    if (loops.isLoopHeader(header))
      if (Loop *loop = loops.getLoopFor(header);
          Value *isLong = emitIsLong(*loop))
        tight.emplace_back(&header, loop, isLong);
  for (auto [header, loop, isLong] : tight)
    formLCSSA(*loop, dominators, &loops, /*SE=*/nullptr);
  for (auto [header, loop, isLong] : tight)
    *header = copyLoop(*loop, isLong, ".long").header;
}

static Value *isAskedToYield(IRBuilderBase &builder, const Module &module) {
  if (!module.getTargetTriple().isX86())
    return builder.CreateIsNotNull(
        loadThreadState(builder, GORT_THREAD_PREEMPT, builder.getInt64Ty()));

  // The word is zero or all ones. Comparing it with a register, unlike with a
  // constant, fuses with the branch.
  auto [setup, word] = addressThreadState(module, GORT_THREAD_PREEMPT, "%r11");
  return builder.CreateIsNotNull(builder.CreateCall(InlineAsm::get(
      FunctionType::get(builder.getInt8Ty(), false),
      setup + "cmpq %rsp, " + word,
      setup.empty() ? "={@ccae},~{flags}" : "={@ccae},~{flags},~{r11}",
      /*hasSideEffects=*/true)));
}

/// A position within the loop that `header` begins.
static DebugLoc findPosition(const BasicBlock &header) {
  for (const Instruction &instruction : reverse(header))
    if (const DebugLoc &location = instruction.getDebugLoc();
        location && location.getLine())
      return location;
  return {};
}

static void insertPoll(BasicBlock &header) {
  Module &module = *header.getModule();
  const Triple &triple = module.getTargetTriple();
  IRBuilder<> builder(&header, header.getFirstInsertionPt());
  builder.SetCurrentDebugLocation(findPosition(header));

  // The convention must match the definition's.
  CallingConv::ID convention =
      triple.isRISCV() ? CallingConv::C : CallingConv::PreserveMost;
  FunctionCallee poll =
      module.getOrInsertFunction("gort_poll", builder.getVoidTy());
  auto *declaration = cast<Function>(poll.getCallee());
  declaration->setCallingConv(convention);
  declaration->setDSOLocal(true);
  declaration->setDoesNotThrow();

  Value *asked = isAskedToYield(builder, module);
  Instruction *slowPath = SplitBlockAndInsertIfThen(
      asked, builder.GetInsertPoint(), /*Unreachable=*/false,
      MDBuilder(module.getContext()).createUnlikelyBranchWeights());
  CallInst *call = CallInst::Create(poll, "", slowPath->getIterator());
  call->setCallingConv(convention);
  call->setDebugLoc(builder.getCurrentDebugLocation());
}

PreservedAnalyses SafepointsPass::run(Module &module,
                                      ModuleAnalysisManager &analyses) {
  for (Function &function : module)
    if (!function.isDeclarationForLinker() &&
        (isPanicEntry(function) || any_of(instructions(function), needsStack)))
      function.addFnAttr(stackCheckAttribute);

  FunctionAnalysisManager &functionAnalyses =
      analyses.getResult<FunctionAnalysisManagerModuleProxy>(module)
          .getManager();
  for (Function &function : module) {
    if (function.isDeclarationForLinker() ||
        function.hasFnAttribute(noSplitAttribute))
      continue;
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
    FindFunctionBackedges(function, backEdges);
    if (backEdges.empty())
      continue;

    std::optional<LoopJudge> judge;
    if (analyzeLoops && !function.hasOptNone())
      judge.emplace(function, functionAnalyses);
    SetVector<BasicBlock *> headers;
    for (auto [latch, header] : backEdges)
      if (!judge || judge->needsPoll(latch, header))
        headers.insert(const_cast<BasicBlock *>(header));
    SmallVector<BasicBlock *, 0> polled = headers.takeVector();
    if (judge)
      judge->copyTightLoops(polled);
    functionAnalyses.invalidate(function, PreservedAnalyses::none());
    for (BasicBlock *header : polled)
      insertPoll(*header);
  }
  return PreservedAnalyses::none();
}

} // namespace gomlir::codegen
