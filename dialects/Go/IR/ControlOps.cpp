// Verifiers of structured control flow.

#include "dialects/Go/IR/Exits.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace gomlir::go;

StringAttr gomlir::go::breakLabel(Operation *op) {
  return TypeSwitch<Operation *, StringAttr>(op)
      .Case<ForOp, SwitchOp, BlockOp, DeferScopeOp>(
          [](auto statement) { return statement.getLabelAttr(); })
      .Default(StringAttr());
}

static LogicalResult verifyStructured(Operation *op) {
  auto function = op->getParentOfType<FuncOp>();
  if (!function || !function.getStructured())
    return op->emitOpError("must be in a structured function");
  return success();
}

/// Finds the enclosing op that an exit names. Null after an error.
static Operation *findTarget(Operation *exit, StringAttr label,
                             function_ref<bool(Operation *)> isTarget) {
  for (Operation *op = exit->getParentOp(); op; op = op->getParentOp()) {
    if (isTarget(op))
      return op;
    if (isa<DeferScopeOp>(op))
      break;
  }
  exit->emitOpError("has no target ") << label << " in reach";
  return nullptr;
}

static LogicalResult verifyValues(Operation *exit, Operation *target) {
  if (exit->getOperandTypes() != target->getResultTypes())
    return exit->emitOpError("must give the results of ") << target->getName();
  return success();
}

LogicalResult IfOp::verify() {
  if (getNumResults() != 0 && getElseRegion().empty())
    return emitOpError("needs an else region to give results");
  return verifyStructured(*this);
}

LogicalResult ForOp::verify() { return verifyStructured(*this); }

LogicalResult BlockOp::verify() { return verifyStructured(*this); }

LogicalResult DeferScopeOp::verify() { return verifyStructured(*this); }

LogicalResult SwitchOp::verify() {
  if (getCases().size() != getClauses().size())
    return emitOpError("needs a list of cases for each clause");
  SmallVector<int64_t> values;
  unsigned defaults = 0;
  for (auto list : getCases().getAsRange<DenseI64ArrayAttr>()) {
    defaults += list.empty() ? 1 : 0;
    llvm::append_range(values, list.asArrayRef());
  }
  Type type = getSelector().getType();
  for (int64_t value : values)
    if (isSigned(type) ? !llvm::isIntN(bitWidth(type), value)
                       : !llvm::isUIntN(bitWidth(type), value))
      return emitOpError("lists ") << value << ", which is not a " << type;
  llvm::sort(values);
  if (defaults > 1 || llvm::adjacent_find(values) != values.end())
    return emitOpError("lists a case twice");
  return verifyStructured(*this);
}

LogicalResult LabeledOp::verify() {
  if (getLabels().empty() || getLabels().size() != getParts().size())
    return emitOpError("needs one or more parts, and a label for each");
  return verifyStructured(*this);
}

LogicalResult YieldOp::verify() {
  Operation *parent = (*this)->getParentOp();
  if (!isa<IfOp, LabeledOp>(parent) && !breakLabel(parent))
    return emitOpError("must end the region of a statement");
  if (auto loop = dyn_cast<ForOp>(parent);
      loop && (*this)->getParentRegion() == &loop.getCondition())
    return emitOpError("cannot end the condition of a loop");
  return verifyValues(*this, parent);
}

LogicalResult ConditionOp::verify() {
  if ((*this)->getParentRegion() != &getParentOp().getCondition())
    return emitOpError("must end the condition of a loop");
  return success();
}

LogicalResult BreakOp::verify() {
  Operation *target = findTarget(*this, getLabelAttr(), [&](Operation *op) {
    return breakLabel(op) == getLabelAttr();
  });
  return target ? verifyValues(*this, target) : failure();
}

LogicalResult ContinueOp::verify() {
  return success(findTarget(*this, getLabelAttr(), [&](Operation *op) {
                   return isa<ForOp>(op) && breakLabel(op) == getLabelAttr();
                 }) != nullptr);
}

LogicalResult GotoOp::verify() {
  return success(findTarget(*this, getLabelAttr(), [&](Operation *op) {
                   auto labeled = dyn_cast<LabeledOp>(op);
                   return labeled && llvm::is_contained(labeled.getLabels(),
                                                        getLabelAttr());
                 }) != nullptr);
}

LogicalResult FallthroughOp::verify() {
  auto statement = (*this)->getParentOfType<SwitchOp>();
  if (!statement ||
      statement.getClauses().back().isAncestor((*this)->getParentRegion()))
    return emitOpError("has no next clause");
  auto scope = (*this)->getParentOfType<DeferScopeOp>();
  if (scope && statement->isAncestor(scope))
    return emitOpError("would skip the deferred calls");
  return success();
}
