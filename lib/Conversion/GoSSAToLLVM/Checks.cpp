// Nil, bounds, division and shift checks, as branches to panics.

#include "lib/Conversion/GoSSAToLLVM/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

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

  // Going backwards, each op is split off its block only once.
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

} // namespace gomlir::lowering::to_llvm
