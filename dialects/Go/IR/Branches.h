// What the functions of our dialects ask of upstream's branches.

#ifndef GOMLIR_DIALECTS_GO_IR_BRANCHES_H
#define GOMLIR_DIALECTS_GO_IR_BRANCHES_H

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace gomlir::go {

/// MLIR 22's verifier of `cf.switch` crashes if the cases have no values. That
/// of the function around it runs first.
inline llvm::LogicalResult verifySwitchesHaveValues(mlir::Region &body) {
  for (mlir::Block &block : body)
    if (auto op = llvm::dyn_cast_if_present<mlir::cf::SwitchOp>(
            block.empty() ? nullptr : &block.back());
        op && op->getNumSuccessors() > 1 && !op.getCaseValuesAttr())
      return op.emitOpError("has cases but no values");
  return llvm::success();
}

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_BRANCHES_H
