// Assignments and variable declarations.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

Value FunctionGen::emitTargetAddress(const Expr *target) {
  const IndexExpr *index = asMapIndex(target);
  if (!index)
    return emitPlace(target).handle;
  auto [map, key] = emitMapAndKey(index);
  auto position = at(index);
  return make<go::MapSlotOp>(map, key);
}

void FunctionGen::assign(const Expr *target, Operand operand) {
  if (isBlank(target))
    return;
  if (const sema::Var *var = declaredVar(target))
    return declare(var, convert(operand, typeOf(var)));
  Value value = convert(operand, typeOf(target));
  store(value, emitTargetAddress(target));
}

void FunctionGen::assignAll(Exprs targets, llvm::ArrayRef<Operand> operands) {
  hoist(targets);
  for (const Expr *target : targets)
    pinOperands(target);
  for (auto [target, operand] : llvm::zip_first(targets, operands))
    assign(target, operand);
}

/// Whether two expressions are the same variable or field, or equal constants.
static bool isSameOperand(const Expr *a, const Expr *b) {
  if (sema::constantOf(a) && sema::constantOf(b))
    return sema::typeOf(a) == sema::typeOf(b) &&
           sema::constantOf(a)->equals(*sema::constantOf(b));
  if (sema::objectOf(a))
    return sema::objectOf(a) == sema::objectOf(b);
  const auto *left = dyn_cast<SelectorExpr>(a);
  const auto *right = dyn_cast<SelectorExpr>(b);
  return left && right && left->selector->name == right->selector->name &&
         isSameOperand(left->operand, right->operand);
}

/// Looks the key up only once in `m[k] = append(m[k], x)`.
bool FunctionGen::emitAppendToMap(const IndexExpr *lhs, const Expr *rhs) {
  const auto *call = dyn_cast<CallExpr>(rhs);
  const sema::Builtin *builtin = call ? sema::builtinOf(call) : nullptr;
  if (!builtin || builtin->id != sema::BuiltinId::Append)
    return false;
  const IndexExpr *source = asMapIndex(call->args.front());
  if (!source || !isSameOperand(lhs->operand, source->operand) ||
      !isSameOperand(lhs->indices.front(), source->indices.front()))
    return false;

  // An argument that panics must leave the map as it was.
  hoistOperands(call);
  for (const Expr *arg : call->args.drop_front())
    evaluateNow(arg);
  Value slot = emitTargetAddress(lhs);
  evaluated[source] = {load(slot)};
  store(emit(call), slot);
  return true;
}

void FunctionGen::emitSingleAssignment(const Expr *lhs, const Expr *rhs) {
  if (isBlank(lhs)) {
    hoist(rhs);
    if (!sema::constantOf(rhs) && !isNil(rhs))
      emitPlace(rhs);
    return;
  }
  if (const sema::Var *var = declaredVar(lhs)) {
    hoist(rhs);
    return bind(var, emitNew(rhs, typeOf(var), var->name));
  }
  const IndexExpr *element = asMapIndex(lhs);
  if (element && emitAppendToMap(element, rhs))
    return;

  hoist(lhs);
  hoist(rhs);
  GoType type = typeOf(lhs);
  if (element || isNil(rhs) || typeOf(rhs) != type ||
      !module.layoutOf(type).livesInMemory)
    return assign(lhs, {emitAs(rhs, type), type});
  // A load that comes just before its store is a single copy.
  Place source = emitPlace(rhs);
  Value address = emitTargetAddress(lhs);
  store(read(source), address);
}

void FunctionGen::emitAssignment(Exprs lhs, Exprs rhs) {
  if (lhs.size() == 1)
    return emitSingleAssignment(lhs.front(), rhs.front());
  hoist(lhs);
  if (rhs.size() == 1)
    return assignAll(lhs, emitTuple(rhs.front()));

  hoist(rhs);
  for (const Expr *target : lhs)
    pinOperands(target);
  Operands operands;
  for (auto [target, source] : llvm::zip_equal(lhs, rhs)) {
    if (isBlank(target)) {
      operands.push_back(isNil(source) ? Operand() : emitOperand(source));
      continue;
    }
    const sema::Var *var = declaredVar(target);
    GoType type = var ? typeOf(var) : typeOf(target);
    operands.push_back({emitAs(source, type), type});
  }
  for (auto [target, operand] : llvm::zip_equal(lhs, operands))
    assign(target, operand);
}

/// `lhs op= rhs`; without `rhs`, an increment or a decrement.
void FunctionGen::emitUpdate(const Expr *lhs, BinaryOp op, const Expr *rhs) {
  GoType type = typeOf(lhs);
  auto emitRight = [&] {
    return rhs ? emitRightSide(op, rhs, type) : Values{integer(1, type)};
  };
  hoist(lhs);
  if (rhs)
    hoist(rhs);

  const IndexExpr *element = asMapIndex(lhs);
  if (!element) {
    Value address = emitPlace(lhs).handle;
    Value old = load(address);
    return store(applyOperator(op, old, emitRight()), address);
  }

  // Nothing may panic between adding a key and setting its element.
  auto [map, key] = emitMapAndKey(element);
  Values right = emitRight();
  if (op == BinaryOp::Div || op == BinaryOp::Rem || isShift(op)) {
    Value value =
        applyOperator(op, make<go::MapLookupOp>(map, key).getValue(), right);
    return store(value, make<go::MapSlotOp>(map, key));
  }
  Value slot = make<go::MapSlotOp>(map, key);
  store(applyOperator(op, load(slot), right), slot);
}

void FunctionGen::emitVarDecl(const VarDecl *decl) {
  auto position = at(decl);
  if (!decl->values.empty())
    return emitAssignment(llvm::to_vector_of<const Expr *>(decl->names),
                          decl->values);
  for (const Ident *name : decl->names)
    if (!name->name.isBlank())
      declare(declaredVar(name), zero(typeOf(declaredVar(name))));
}

} // namespace gomlir::irgen
