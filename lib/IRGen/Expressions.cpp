// Operands and primary expressions.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

const UnaryExpr *asUnary(const Expr *expr, UnaryOp op) {
  const auto *unary = dyn_cast<UnaryExpr>(unparen(expr));
  return unary && unary->op == op ? unary : nullptr;
}

const IndexExpr *FunctionGen::asMapIndex(const Expr *expr) {
  const auto *index = dyn_cast<IndexExpr>(unparen(expr));
  return index && sema::modeOf(index) == sema::Mode::MapIndex ? index : nullptr;
}

go::FuncOp FunctionGen::functionFor(const sema::FuncInstance &instance) {
  llvm::SmallVector<GoType> typeArgs;
  for (GoType arg : instance.typeArgs)
    typeArgs.push_back(instantiate(arg));
  return module.functionFor(instance.func, typeArgs);
}

Values FunctionGen::emitValues(const Expr *expr) {
  if (const sema::Constant *value = sema::constantOf(expr))
    return {constant(*value, typeOf(expr))};
  expr = unparen(expr);
  if (auto known = evaluated.find(expr); known != evaluated.end()) {
    Values values = std::move(known->second);
    evaluated.erase(known);
    return values;
  }
  auto position = at(expr);
  if (const auto *call = dyn_cast<CallExpr>(expr); call && !isConversion(call))
    return emitCallExpr(call);
  return {read(emitPlace(expr))};
}

Value FunctionGen::emit(const Expr *expr) { return emitValues(expr).front(); }

Operand FunctionGen::emitOperand(const Expr *expr) {
  GoType type = typeOf(sema::constantOf(expr) ? expr : unparen(expr));
  return {emit(expr), type};
}

Value FunctionGen::emitAs(const Expr *expr, GoType type) {
  if (isNil(expr))
    return zero(type);
  const sema::Constant *value = sema::constantOf(expr);
  if (value && sema::isUntyped(sema::infoOf(expr).type) &&
      sema::isBasic(type, sema::IsConstType))
    return constant(*value, type);
  return convert(emitOperand(expr), type);
}

/// An index, a size or a shift count, which as a constant may have any type.
Operand FunctionGen::emitInteger(const Expr *expr) {
  const sema::Constant *value = sema::constantOf(expr);
  if (!value)
    return emitOperand(expr);
  GoType type =
      value->toInt().toInt64() ? intType() : basic(sema::BasicKind::Uint);
  return {constant(*value, type), type};
}

Operands FunctionGen::emitTuple(const Expr *expr) {
  expr = unparen(expr);
  auto position = at(expr);
  if (llvm::isa<CallExpr>(expr)) {
    hoist(expr);
    Operands operands;
    for (auto [value, type] : llvm::zip_equal(
             emitValues(expr), cast<sema::TupleType>(typeOf(expr))->types))
      operands.push_back({value, type});
    return operands;
  }

  hoistOperands(expr);
  if (const auto *assertion = dyn_cast<AssertExpr>(expr))
    return emitTestedAssertion(assertion);
  mlir::Operation *op = nullptr;
  if (const auto *index = dyn_cast<IndexExpr>(expr)) {
    auto [map, key] = emitMapAndKey(index);
    op = make<go::MapLookupOp>(map, key);
  } else {
    op = make<go::ChanRecvOp>(emit(cast<UnaryExpr>(expr)->operand));
  }
  return {{op->getResult(0), typeOf(expr)}, {op->getResult(1), boolType()}};
}

Values FunctionGen::emitList(Exprs exprs, sema::TypeList types) {
  Values values;
  if (exprs.size() == types.size()) {
    for (auto [expr, type] : llvm::zip_equal(exprs, types))
      values.push_back(emitAs(expr, type));
  } else {
    for (auto [operand, type] : llvm::zip_equal(emitTuple(exprs[0]), types))
      values.push_back(convert(operand, type));
  }
  return values;
}

Place FunctionGen::emitVariable(const sema::Var *var) {
  return Place::at(var->isPackageLevel ? addressOf(module.globalFor(var))
                                       : variables.at(var),
                   typeOf(var));
}

Place FunctionGen::emitPlace(const Expr *expr) {
  if (sema::constantOf(expr) || evaluated.contains(unparen(expr)))
    return Place::holding(emitOperand(expr));
  expr = unparen(expr);
  auto position = at(expr);
  if (const auto *var =
          llvm::dyn_cast_if_present<sema::Var>(sema::objectOf(expr)))
    return emitVariable(var);

  GoType type = typeOf(expr);
  if (sema::FuncInstance instance = sema::funcInstanceOf(expr); instance.func)
    return Place::holding(
        {make<go::ClosureOp>(translate(type), symbolOf(functionFor(instance)),
                             mlir::ValueRange()),
         type});
  if (const UnaryExpr *indirection = asUnary(expr, UnaryOp::Deref))
    return dereference(emitOperand(indirection->operand));
  if (const auto *index = dyn_cast<IndexExpr>(expr))
    return emitIndex(index);
  if (const CompositeLit *literal = asLiteralInMemory(expr, type))
    return Place::at(emitNewComposite(literal, type), type);

  const auto *selector = dyn_cast<SelectorExpr>(expr);
  if (selector && !sema::selectionOf(selector)->isMethod()) {
    const sema::Selection &field = *sema::selectionOf(selector);
    Value pinned = pinnedAddresses.lookup(expr);
    Place owner =
        pinned
            ? dereference({pinned, context.pointerTo(instantiate(field.owner))})
            : dereferenceImplicitly(
                  ownerOf(emitPlace(selector->operand), field));
    return fieldOf(owner, field.index);
  }
  return Place::holding({emitComputed(expr), type});
}

/// The expressions that never denote a variable.
Value FunctionGen::emitComputed(const Expr *expr) {
  switch (expr->kind) {
  case NodeKind::Ident:
    assert(isNil(expr));
    return zero(typeOf(expr));
  case NodeKind::CompositeLit:
    return emitComposite(cast<CompositeLit>(expr), typeOf(expr));
  case NodeKind::FuncLit: {
    const auto *literal = cast<FuncLit>(expr);
    mlir::FlatSymbolRefAttr callee = symbolOf(defineLiteral(literal));
    Values captures = emitCaptures(literal->body);
    return make<go::ClosureOp>(translate(typeOf(expr)), callee, captures);
  }
  case NodeKind::SelectorExpr:
    return emitMethodValue(cast<SelectorExpr>(expr));
  case NodeKind::SliceExpr:
    return emitSlice(cast<SliceExpr>(expr));
  case NodeKind::AssertExpr:
    return emitAssertion(cast<AssertExpr>(expr));
  case NodeKind::UnaryExpr:
    return emitUnary(cast<UnaryExpr>(expr));
  case NodeKind::BinaryExpr:
    return emitBinary(cast<BinaryExpr>(expr));
  case NodeKind::CallExpr:
    return isConversion(cast<CallExpr>(expr))
               ? emitConversion(cast<CallExpr>(expr))
               : emit(expr);
  default:
    llvm_unreachable("not a value");
  }
}

std::pair<Value, Value> FunctionGen::emitMapAndKey(const IndexExpr *expr) {
  Operand map = emitOperand(expr->operand);
  module.needDescriptor(map.type);
  return {map.value,
          emitAs(expr->indices.front(), map.type->as<sema::MapType>()->key)};
}

Place FunctionGen::emitIndex(const IndexExpr *expr) {
  GoType type = typeOf(expr);
  GoType container = typeOf(expr->operand);
  if (container->as<sema::MapType>()) {
    auto [map, key] = emitMapAndKey(expr);
    return Place::holding({make<go::MapLookupOp>(map, key).getValue(), type});
  }
  Value base =
      arrayOf(container)
          ? materialize(dereferenceImplicitly(emitPlace(expr->operand)))
          : emit(expr->operand);
  Value index = emitInteger(expr->indices.front()).value;
  if (isString(container))
    return Place::holding({make<go::StringIndexOp>(base, index), type});
  return Place::at(elementAddress(base, index), type);
}

Value FunctionGen::emitSlice(const SliceExpr *expr) {
  bool isArray = arrayOf(typeOf(expr->operand));
  Value base =
      isArray ? materialize(dereferenceImplicitly(emitPlace(expr->operand)))
              : emit(expr->operand);
  auto bound = [&](const Expr *index) {
    return index ? emitInteger(index).value : nullptr;
  };
  Value low = bound(expr->low);
  Value high = bound(expr->high);
  Value max = bound(expr->max);
  mlir::Type type = translate(typeOf(expr));
  return retype(
      make<go::SliceOp>(isArray ? go::underlying(type) : base.getType(), base,
                        low, high, max),
      type);
}

/// In generic code the method depends on the type arguments.
sema::Member FunctionGen::methodOf(const SelectorExpr *expr) {
  const sema::Selection &selection = *sema::selectionOf(expr);
  if (sema::typeOf(expr->operand)->hasTypeParams)
    return sema::lookupMember(typeOf(expr->operand), selection.name);
  return static_cast<const sema::Member &>(selection);
}

Value FunctionGen::emitMethodValue(const SelectorExpr *expr) {
  mlir::Type type = translate(typeOf(expr));
  sema::Member method = methodOf(expr);
  if (sema::selectionOf(expr)->isMethodExpr)
    return make<go::ClosureOp>(
        type, symbolOf(module.methodFor(typeOf(expr->operand), method)),
        mlir::ValueRange());

  Operand receiver = bindMethod(emitPlace(expr->operand), method).operands[0];
  if (sema::isInterface(receiver.type))
    make<go::NilCheckOp>(receiver.value);
  method.path.clear();
  return make<go::ClosureOp>(
      type, symbolOf(module.boundMethodFor(receiver.type, method)),
      mlir::ValueRange(receiver.value));
}

} // namespace gomlir::irgen
