#include "dialects/Go/IR/Debug.h"

#include "dialects/Go/IR/Values.h"

using namespace mlir;

namespace gomlir::go {

LogicalResult VariableAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                   StringAttr, StringAttr, unsigned parameter,
                                   ArrayRef<unsigned> scope) {
  if (!scope.empty() && scope.size() != 4)
    return emitError() << "a scope is two lines, each with its column";
  if (!scope.empty() && parameter != 0)
    return emitError() << "the scope of a parameter is its function";
  return success();
}

Type DebugOp::getPartType() {
  Type type = getType();
  for (int32_t index : getFields())
    if (type = fieldType(type, index); !type)
      break;
  return type;
}

LogicalResult DebugOp::verify() {
  Type part = getPartType();
  if (!part)
    return emitOpError("names a field that the variable does not have");
  if (getPinned() && !getAddress())
    return emitOpError("can pin only an address");
  if (!getValue())
    return getAddress() ? emitOpError("needs an address") : success();
  Type wanted = getAddress() ? PointerType::get(part) : part;
  if (getValue().getType() != wanted)
    return emitOpError("needs an operand of type ") << wanted;
  return success();
}

OpOperand *soleUse(Value value) {
  auto uses = realUses(value);
  return llvm::hasSingleElement(uses) ? &*uses.begin() : nullptr;
}

DebugOp describeValue(OpBuilder &builder, DebugOp op, Value value) {
  return DebugOp::create(builder, op.getLoc(), op.getVariable(), op.getType(),
                         op.getFields(), value);
}

DebugOp describeField(OpBuilder &builder, DebugOp op, unsigned index,
                      Value operand) {
  SmallVector<int32_t> fields(op.getFields());
  fields.push_back(static_cast<int32_t>(index));
  return DebugOp::create(builder, op.getLoc(), op.getVariable(), op.getType(),
                         fields, operand, op.getAddress());
}

void forgetValue(Value value) {
  for (Operation *user : llvm::make_early_inc_range(value.getUsers())) {
    if (auto op = dyn_cast<DebugOp>(user)) {
      op.getValueMutable().clear();
      op.setAddress(false);
      op.setPinned(false);
    }
  }
}

} // namespace gomlir::go
