// An interpreter's conditional jump, `if c { pc = target }`, becomes a select.
// That spares no misprediction, since the dispatch on the next instruction then
// depends on `c`, and it makes each later dispatch wait for `c` and for a load.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gomlir::codegen {

/// Fewer cases are compared one by one.
constexpr unsigned minTableCases = 4;
constexpr unsigned maxValuesSearched = 64;

/// The instruction that a switch fetches its operand with, if there is one.
static LoadInst *findFetch(SwitchInst &dispatch) {
  Value *value = dispatch.getCondition();
  while (isa<CastInst, BinaryOperator, FreezeInst>(value))
    value = cast<Instruction>(value)->getOperand(0);
  return dyn_cast<LoadInst>(value);
}

/// Finds the selects that reach the address of `fetch` through a phi.
static void findJumps(LoadInst &fetch, SetVector<SelectInst *> &jumps) {
  SetVector<Value *> values;
  values.insert(fetch.getPointerOperand());
  for (unsigned i = 0; i < values.size() && i < maxValuesSearched; ++i) {
    if (!isa<GetElementPtrInst, CastInst, BinaryOperator, PHINode>(values[i]))
      continue;
    auto *step = cast<Instruction>(values[i]);
    for (Value *operand : step->operands()) {
      values.insert(operand);
      if (isa<PHINode>(step) && isa<SelectInst>(operand))
        jumps.insert(cast<SelectInst>(operand));
    }
  }
}

static void turnIntoBranch(SelectInst &select) {
  IRBuilder<> builder(&select);
  BasicBlock *head = select.getParent();
  Instruction *taken =
      SplitBlockAndInsertIfThen(builder.CreateFreeze(select.getCondition()),
                                select.getIterator(), /*Unreachable=*/false);
  builder.SetInsertPoint(&select);
  PHINode *merged = builder.CreatePHI(select.getType(), 2);
  merged->addIncoming(select.getTrueValue(), taken->getParent());
  merged->addIncoming(select.getFalseValue(), head);
  select.replaceAllUsesWith(merged);
  select.eraseFromParent();
}

PreservedAnalyses PredictDispatchPass::run(Function &function,
                                           FunctionAnalysisManager &) {
  if (function.getParent()->getModuleFlag("go-no-predict-dispatch"))
    return PreservedAnalyses::all();
  SetVector<SelectInst *> jumps;
  for (BasicBlock &block : function)
    if (auto *dispatch = dyn_cast<SwitchInst>(block.getTerminator()))
      if (LoadInst *fetch = findFetch(*dispatch);
          fetch && dispatch->getNumCases() >= minTableCases)
        findJumps(*fetch, jumps);
  jumps.remove_if(
      [](SelectInst *select) { return select->getType()->isVectorTy(); });
  for (SelectInst *select : jumps)
    turnIntoBranch(*select);
  return jumps.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

} // namespace gomlir::codegen
