#include "dialects/Go/Transforms/Recovery.h"

#include "dialects/Go/IR/Values.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace gomlir::go {

bool Recovery::mayRecover(FuncOp function) {
  if (function.isExternal())
    return declarationMayRecover(function);
  if (function.getStructured() || !entered.insert(function).second)
    return true;
  // `recover` looks past a wrapper, so what that calls counts too.
  bool may = llvm::any_of(function.getOps(), [&](Operation &op) {
    if (!function.getWrapper())
      return isa<RecoverOp>(op);
    if (auto call = dyn_cast<CallOp>(op))
      return mayRecover(call.getCalleeAttr());
    if (auto call = dyn_cast<CallIndirectOp>(op)) {
      auto closure = call.getCallee().getDefiningOp<ClosureOp>();
      return !closure || mayRecover(closure.getCalleeAttr());
    }
    return isa<RecoverOp, IfaceCallOp>(op);
  });
  entered.erase(function);
  return may;
}

bool Recovery::mayRecoverOn(Value frame) {
  return llvm::any_of(frame.getUsers(), [&](Operation *user) {
    auto defer = dyn_cast<DeferOp>(user);
    if (!defer)
      return !isa<DeferEnterOp, DeferRunOp>(user);
    auto closure =
        stripConversions(defer.getCallee()).getDefiningOp<ClosureOp>();
    return !closure || mayRecover(closure.getCalleeAttr());
  });
}

bool Recovery::removeIfUnused(FuncOp function) {
  for (Block &block : function) {
    auto enter = dyn_cast<DeferEnterOp>(block.getTerminator());
    if (!enter || mayRecoverOn(enter.getFrame()))
      continue;
    OpBuilder builder(enter);
    DeferLinkOp::create(builder, enter.getLoc(), enter.getFrame());
    cf::BranchOp::create(builder, enter.getLoc(), enter.getBody(),
                         enter.getBodyArgs());
    enter.erase();
    return true;
  }
  return false;
}

} // namespace gomlir::go
