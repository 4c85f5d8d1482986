// The collector takes any word of a stack for a pointer, so a variable that is
// dead can keep its object. These passes shorten the time for which it does.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gomlir::codegen {

/// The instructions that use an address, or one computed from it.
static SetVector<Instruction *> findUsers(AllocaInst &variable) {
  SetVector<Instruction *> users;
  users.insert(&variable);
  for (size_t i = 0; i < users.size(); ++i)
    if (users[i]->getType()->isPointerTy() && !isa<LoadInst>(users[i]))
      for (User *user : users[i]->users())
        users.insert(cast<Instruction>(user));
  return users;
}

PreservedAnalyses EndLifetimesPass::run(Function &function,
                                        FunctionAnalysisManager &analyses) {
  SmallVector<IntrinsicInst *> starts;
  for (Instruction &instruction : instructions(function))
    if (auto *marker = dyn_cast<LifetimeIntrinsic>(&instruction);
        marker && marker->getIntrinsicID() == Intrinsic::lifetime_start)
      starts.push_back(marker);
  if (starts.empty())
    return PreservedAnalyses::all();

  const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  for (IntrinsicInst *start : starts) {
    auto *variable = dyn_cast<AllocaInst>(start->getArgOperand(0));
    const Loop *loop = loops.getLoopFor(start->getParent());
    // A value that is handed to the next iteration is copied after the header.
    if (!variable || !loop || any_of(findUsers(*variable), IsaPred<PHINode>))
      continue;
    BasicBlock *header = loop->getHeader();
    IRBuilder<>(header, header->getFirstInsertionPt())
        .CreateLifetimeEnd(variable);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

/// Whether a copy of the address may be kept where `findUsers` cannot see it.
static bool isCaptured(AllocaInst &variable) {
  struct Tracker : CaptureTracker {
    void tooManyUses() override { found = true; }
    Action captured(const Use *use, UseCaptureInfo info) override {
      // Neither KeepAlive nor growing a slice keeps the address.
      auto *call = dyn_cast<CallBase>(use->getUser());
      if (isa<ICmpInst, MemIntrinsic>(use->getUser()) ||
          (call && (call->isInlineAsm() ||
                    call->getCalledOperand()->getName() == "gort_grow_slice")))
        return Continue;
      found = true;
      return Stop;
    }
    bool found = false;
  } tracker;
  PointerMayBeCaptured(&variable, &tracker);
  return tracker.found;
}

/// Zeroes the variables that nothing can use once `call` has begun.
static void clearDeadVariables(CallBase &call) {
  df_iterator_default_set<BasicBlock *> laterBlocks;
  for (BasicBlock *successor : successors(call.getParent()))
    for ([[maybe_unused]] BasicBlock *block :
         depth_first_ext(successor, laterBlocks)) {
    }
  auto isLaterUse = [&](Instruction *user) {
    return !user->isLifetimeStartOrEnd() &&
           (laterBlocks.contains(user->getParent()) ||
            (user->getParent() == call.getParent() &&
             !user->comesBefore(&call)));
  };

  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : call.getFunction()->getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  for (AllocaInst *variable : variables) {
    std::optional<TypeSize> size =
        variable->getAllocationSize(call.getDataLayout());
    SetVector<Instruction *> users = findUsers(*variable);
    if (!size || any_of(users, isLaterUse) || isCaptured(*variable))
      continue;
    // The call may lie outside the variable's lifetime.
    for (Instruction *user : users)
      if (user->isLifetimeStartOrEnd())
        user->eraseFromParent();
    IRBuilder<> builder(&call);
    builder.CreateMemSet(variable, builder.getInt8(0), size->getFixedValue(),
                         variable->getAlign(), /*isVolatile=*/true);
  }
}

static bool precedesEveryReturn(CallBase &call) {
  df_iterator_default_set<BasicBlock *> visited;
  visited.insert(call.getParent());
  return none_of(depth_first_ext(&call.getFunction()->getEntryBlock(), visited),
                 [](BasicBlock *block) {
                   return isa<ReturnInst>(block->getTerminator());
                 });
}

PreservedAnalyses ScrubVariablesPass::run(Module &module,
                                          ModuleAnalysisManager &) {
  SetVector<Function *> collectors;
  for (StringRef name :
       {"runtime.GC", "runtime/debug.FreeOSMemory", "gort_collect"})
    if (Function *function = module.getFunction(name))
      collectors.insert(function);

  for (size_t i = 0; i < collectors.size(); ++i) {
    Function *collector = collectors[i];
    for (User *user : collector->users()) {
      auto *call = dyn_cast<CallBase>(user);
      if (!call || call->getCalledOperand() != collector)
        continue;
      clearDeadVariables(*call);
      if (precedesEveryReturn(*call))
        collectors.insert(call->getFunction());
    }
  }
  return collectors.empty() ? PreservedAnalyses::all()
                            : PreservedAnalyses::none();
}

} // namespace gomlir::codegen
