// The edges along which a panic reaches the frame of a function that defers.

#include "lib/Conversion/GoSSAToLLVM/Steps.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

static LLVM::CondBrOp lowerCatch(Lowerer &l) {
  auto op = cast<gossa::CatchOp>(l.op);
  Value frame = op->getOperand(0);
  Type flag = l.rewriter.getI1Type();
  Block *resume = l.rewriter.createBlock(op.getRecovered());
  Block *pad = l.rewriter.createBlock(resume);
  Value exception = l.create<LLVM::LandingpadOp>(
      LLVM::LLVMStructType::getLiteral(op.getContext(),
                                       {l.ptrType, l.rewriter.getI32Type()}),
      /*cleanup=*/true, ValueRange());
  Operation *frameCatch =
      l.symbols.external(gort::FrameCatchOp::getEntrySymbol(),
                         l.symbols.functionType(l.ptrType, flag));
  Values caught = l.call(frameCatch, {}, frame, flag, /*hasClosure=*/false,
                         /*canPanic=*/false);
  l.create<LLVM::CondBrOp>(caught.front(), op.getRecovered(),
                           op.getRecoveredArgs(), resume, ValueRange());
  l.rewriter.setInsertionPointToEnd(resume);
  l.create<LLVM::ResumeOp>(exception);

  l.rewriter.setInsertionPoint(op);
  return l.create<LLVM::CondBrOp>(l.integer(flag, 1), op.getBody(),
                                  op.getBodyArgs(), pad, ValueRange());
}

void addCatchLowering(Lowerings &lowerings,
                      SmallVectorImpl<LLVM::CondBrOp> &catches) {
  lowerings.add(gossa::CatchOp::getOperationName(), [&catches](Lowerer &l) {
    catches.push_back(lowerCatch(l));
    return Values();
  });
}

/// The calls that can be reached from `entries` before `frame` is left.
static SmallVector<LLVM::CallOp> findGuardedCalls(BlockRange entries,
                                                  Value frame) {
  SmallVector<LLVM::CallOp> calls;
  llvm::SetVector<Block *> blocks(entries.begin(), entries.end());
  for (size_t i = 0; i < blocks.size(); ++i) {
    for (Operation &op : *blocks[i]) {
      blocks.insert_range(op.getSuccessors());
      auto call = dyn_cast<LLVM::CallOp>(op);
      if (call && call.getCallee() == gort::FrameLeaveOp::getEntrySymbol() &&
          call.getOperand(0) == frame)
        break;
      if (call && !call.getNoUnwind())
        calls.push_back(call);
    }
  }
  return calls;
}

void connectLandingPad(LLVM::CondBrOp branch, Symbols &symbols) {
  Block *pad = branch.getFalseDest();
  IRRewriter rewriter(branch);
  LLVM::CallOp frameCatch = *pad->getOps<LLVM::CallOp>().begin();
  SmallVector<LLVM::CallOp> calls =
      findGuardedCalls(branch->getSuccessors(), frameCatch.getOperand(0));
  // Going backwards, each op is split off its block only once.
  for (LLVM::CallOp call : llvm::reverse(calls)) {
    Block *next = call->getBlock()->splitBlock(call->getNextNode());
    rewriter.setInsertionPoint(call);
    auto invoke = LLVM::InvokeOp::create(
        rewriter, call.getLoc(), call.getCalleeFunctionType(),
        call.getCalleeAttr(), call.getCalleeOperands(), next, ValueRange(), pad,
        ValueRange());
    invoke.setArgAttrsAttr(call.getArgAttrsAttr());
    invoke.setResAttrsAttr(call.getResAttrsAttr());
    invoke->setDiscardableAttrs(call->getDiscardableAttrDictionary());
    rewriter.replaceOp(call, invoke);
  }

  auto function = branch->getParentOfType<LLVM::LLVMFuncOp>();
  Operation *personality = symbols.external(
      "gort_personality", symbols.functionType({}, rewriter.getI32Type()));
  function.setPersonalityAttr(FlatSymbolRefAttr::get(personality));
  rewriter.setInsertionPoint(branch);
  rewriter.replaceOpWithNewOp<LLVM::BrOp>(branch, branch.getTrueDestOperands(),
                                          branch.getTrueDest());
}

} // namespace gomlir::lowering::to_llvm
