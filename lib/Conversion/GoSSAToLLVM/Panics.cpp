// The edges along which panics start and end. Both steps cut blocks from their
// ends, so that each op moves once.

#include "lib/Conversion/GoSSAToLLVM/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

static Value buildFailure(ImplicitLocOpBuilder &builder, Operation *check) {
  using Predicate = arith::CmpIPredicate;
  Value value = check->getOperand(0);
  if (isa<gossa::CheckNilOp>(check))
    return gossa::SameOp::create(builder, value,
                                 gossa::NullOp::create(builder));
  if (auto bounds = dyn_cast<gossa::CheckBoundsOp>(check)) {
    bool isIndex = bounds.getKind() == gossa::Bound::Index;
    return arith::CmpIOp::create(builder,
                                 isIndex ? Predicate::uge : Predicate::ugt,
                                 value, bounds.getLimit());
  }
  return arith::CmpIOp::create(
      builder, isa<gossa::CheckShiftOp>(check) ? Predicate::slt : Predicate::eq,
      value, arith::ConstantIntOp::create(builder, value.getType(), 0));
}

static void buildPanic(ImplicitLocOpBuilder &builder, Operation *check) {
  if (auto bounds = dyn_cast<gossa::CheckBoundsOp>(check)) {
    int64_t code =
        2 * llvm::to_underlying(bounds.getKind()) + !bounds.getIsUnsigned();
    gort::PanicBoundsOp::create(
        builder, bounds.getValue(), bounds.getLimit(),
        arith::ConstantIntOp::create(builder, code, /*width=*/64));
  } else if (isa<gossa::CheckNilOp>(check)) {
    gort::PanicNilOp::create(builder);
  } else if (isa<gossa::CheckShiftOp>(check)) {
    gort::PanicShiftOp::create(builder);
  } else {
    gort::PanicDivideOp::create(builder);
  }
  gossa::UnreachableOp::create(builder);
}

void expandChecks(gossa::FuncOp function) {
  SmallVector<Operation *> checks;
  for (Operation &op : function.getOps())
    if (isa<gossa::CheckNilOp, gossa::CheckBoundsOp, gossa::CheckDivisorOp,
            gossa::CheckShiftOp>(op))
      checks.push_back(&op);

  for (Operation *check : llvm::reverse(checks)) {
    ImplicitLocOpBuilder builder(check->getLoc(), check->getContext());
    Block *head = check->getBlock();
    Block *tail = head->splitBlock(check->getNextNode());
    Block *panic = builder.createBlock(tail);
    buildPanic(builder, check);
    builder.setInsertionPointToEnd(head);
    cf::CondBranchOp::create(builder, buildFailure(builder, check), panic,
                             tail);
    check->erase();
  }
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
