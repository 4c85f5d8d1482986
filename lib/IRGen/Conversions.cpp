// Conversions and type assertions.

#include "lib/IRGen/Function.h"
#include "lib/Support/Unicode.h"

using namespace gomlir::syntax;
using mlir::Value;

namespace gomlir::irgen {

Value Emitter::retype(Value value, mlir::Type type) {
  return value.getType() == type ? value : make<go::ConvertOp>(type, value);
}

Value Emitter::convertToInterface(Operand operand, GoType type) {
  if (!sema::isInterface(operand.type))
    return make<go::IfaceMakeOp>(translate(type), operand.value,
                                 module.methodTable(operand.type, type));
  if (operand.type->underlying() == type->underlying())
    return retype(operand.value, translate(type));
  module.needDescriptor(type);
  return make<go::IfaceConvertOp>(translate(type), operand.value);
}

Value Emitter::convertSliceToArray(Operand operand, GoType type) {
  if (type->as<sema::PointerType>())
    return make<go::SliceToArrayOp>(translate(type), operand.value);
  // The slice may be nil.
  if (arrayOf(type)->length == 0)
    return zero(type);
  return load(convertSliceToArray(operand, context.pointerTo(type)));
}

Value Emitter::convert(Operand operand, GoType type) {
  if (operand.type == type)
    return operand.value;
  if (sema::isInterface(type))
    return convertToInterface(operand, type);
  if (isString(type) && !isString(operand.type))
    return make<go::StringFromOp>(translate(type), operand.value);
  if (isString(operand.type) && !isString(type))
    return make<go::StringToSliceOp>(translate(type), operand.value);
  if (operand.type->as<sema::SliceType>() && arrayOf(type))
    return convertSliceToArray(operand, type);
  return retype(operand.value, translate(type));
}

Value Emitter::holds(Operand operand, GoType type) {
  module.needDescriptor(type);
  return make<go::IfaceIsOp>(operand.value, translate(type));
}

Value Emitter::heldValue(Operand operand, GoType type) {
  return make<go::IfaceValueOp>(translate(type), operand.value);
}

Value FunctionGen::emitConversion(const CallExpr *call) {
  GoType type = typeOf(call);
  const Expr *operand = call->args.front();
  // In generic code the conversion of a constant is not itself constant.
  const sema::Constant *value = sema::constantOf(operand);
  if (value && sema::isBasic(type, sema::IsConstType)) {
    if (!isString(type) || !value->isNumeric())
      return constant(*value, type);
    uint64_t rune = value->toInt().toUint64().value_or(replacementRune);
    std::string text;
    appendUtf8(text, isValidRune(rune) ? rune : replacementRune);
    return constant(sema::Constant::ofString(text), type);
  }
  return emitAs(operand, type);
}

Value FunctionGen::emitAssertion(const AssertExpr *expr) {
  Operand operand = emitOperand(expr->operand);
  GoType type = typeOf(expr->type);
  module.needDescriptor(operand.type);
  module.needDescriptor(type);
  return make<go::IfaceAssertOp>(translate(type), operand.value);
}

Operands FunctionGen::emitTestedAssertion(const AssertExpr *expr) {
  Operand operand = emitOperand(expr->operand);
  GoType type = typeOf(expr->type);
  Value ok = holds(operand, type);
  Value value = choose(
      ok, translate(type), [&] { return heldValue(operand, type); },
      [&] { return zero(type); });
  return {{value, type}, {ok, boolType()}};
}

} // namespace gomlir::irgen
