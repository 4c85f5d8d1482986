// A goroutine notices a request to yield at a stack check or at a loop's poll.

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

using namespace llvm;

namespace gomlir::codegen {

/// The most iterations that a loop may make without a poll, unless it walks
/// through memory.
constexpr unsigned maxShortTripCount = 4096;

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

/// Decides which loops of a function can do without a poll.
class LoopJudge {
public:
  LoopJudge(Function &function, FunctionAnalysisManager &analyses)
      : loops(analyses.getResult<LoopAnalysis>(function)),
        dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)) {}

  bool needsPoll(const BasicBlock *latch, const BasicBlock *header);

private:
  bool walksMemory(Instruction &instruction, const Loop &loop);

  LoopInfo &loops;
  DominatorTree &dominators;
  ScalarEvolution &evolution;
};

} // namespace

/// Whether `instruction` touches a new address in each iteration. The size of
/// an object then bounds the loop, as it bounds a `copy`.
bool LoopJudge::walksMemory(Instruction &instruction, const Loop &loop) {
  Value *address = getLoadStorePointerOperand(&instruction);
  if (!address)
    return false;
  const auto *walk = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(address));
  if (!walk || walk->getLoop() != &loop || !walk->isAffine())
    return false;
  // A stride that is not a constant may be zero.
  return isa<SCEVConstant>(walk->getStepRecurrence(evolution)) ||
         !isa<SCEVCouldNotCompute>(
             evolution.getSymbolicMaxBackedgeTakenCount(&loop));
}

bool LoopJudge::needsPoll(const BasicBlock *latch, const BasicBlock *header) {
  const Loop *loop = loops.getLoopFor(header);
  if (!loop || loop->getHeader() != header || !loop->contains(latch))
    return true; // irreducible

  auto inEachIteration = [&](function_ref<bool(Instruction &)> predicate) {
    return any_of(loop->blocks(), [&](BasicBlock *block) {
      return dominators.dominates(block, latch) && any_of(*block, predicate);
    });
  };
  if (inEachIteration(isSafepoint))
    return false;

  // Bounds multiply, so only a loop with a cheap body can be trusted to end.
  auto makesCalls = [](BasicBlock *block) {
    return any_of(*block, [](Instruction &instruction) {
      auto *transfer = dyn_cast<MemIntrinsic>(&instruction);
      return transfer ? !isa<Constant>(transfer->getLength())
                      : needsStack(instruction);
    });
  };
  if (!loop->isInnermost() || any_of(loop->blocks(), makesCalls))
    return true;
  if (inEachIteration([&](Instruction &i) { return walksMemory(i, *loop); }))
    return false;
  unsigned tripCount = evolution.getSmallConstantMaxTripCount(loop);
  return tripCount == 0 || tripCount > maxShortTripCount;
}

static Value *isAskedToYield(IRBuilderBase &builder, const Triple &triple) {
  if (!triple.isX86())
    return builder.CreateIsNotNull(
        loadThreadState(builder, GORT_THREAD_PREEMPT, builder.getInt64Ty()));

  // The word is zero or all ones. Comparing it with a register, unlike with a
  // constant, fuses with the branch.
  std::string text =
      "cmpq %rsp, %fs:gort_thread@tpoff+" + utostr(GORT_THREAD_PREEMPT);
  return builder.CreateIsNotNull(builder.CreateCall(
      InlineAsm::get(FunctionType::get(builder.getInt8Ty(), false), text,
                     "={@ccae},~{flags}", /*hasSideEffects=*/true)));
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

  Value *asked = isAskedToYield(builder, triple);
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
    if (analyzeLoops)
      judge.emplace(function, functionAnalyses);
    SetVector<BasicBlock *> headers;
    for (auto [latch, header] : backEdges)
      if (!judge || judge->needsPoll(latch, header))
        headers.insert(const_cast<BasicBlock *>(header));
    functionAnalyses.invalidate(function, PreservedAnalyses::none());
    for (BasicBlock *header : headers)
      insertPoll(*header);
  }
  return PreservedAnalyses::none();
}

} // namespace gomlir::codegen
