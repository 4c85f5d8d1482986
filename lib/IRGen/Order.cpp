// The order of evaluation: see Function.h.

#include "lib/IRGen/Function.h"
#include "lib/Syntax/Walk.h"

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

/// A longer slice literal is filled as its elements are evaluated, so that
/// their values are not all live at once.
static constexpr size_t maxHoistedElements = 64;

bool hasCallOrReceive(const Expr *expr) {
  bool found = false;
  walk(expr, [&](const Node *node) {
    const auto *part = dyn_cast<Expr>(node);
    if (found || !part || llvm::isa<FuncLit>(part) || sema::constantOf(part))
      return false;
    const auto *call = dyn_cast<CallExpr>(part);
    found = (call && !isConversion(call)) || asUnary(part, UnaryOp::Recv);
    return !found;
  });
  return found;
}

/// Whether gc evaluates `expr` ahead of the rest of its statement.
bool FunctionGen::isOrdered(const Expr *expr) {
  switch (expr->kind) {
  case NodeKind::CallExpr:
    return !isConversion(cast<CallExpr>(expr));
  case NodeKind::UnaryExpr:
    return cast<UnaryExpr>(expr)->op == UnaryOp::Recv;
  case NodeKind::BinaryExpr:
    return cast<BinaryExpr>(expr)->op <= BinaryOp::LogicalAnd;
  case NodeKind::SliceExpr:
    return true;
  case NodeKind::AssertExpr:
    return !module.layoutOf(typeOf(expr)).isPointerShaped();
  case NodeKind::CompositeLit:
    return typeOf(expr)->as<sema::MapType>() ||
           (typeOf(expr)->as<sema::SliceType>() &&
            cast<CompositeLit>(expr)->elements.size() > maxHoistedElements);
  default:
    return false;
  }
}

void FunctionGen::hoist(const Expr *expr) {
  if (llvm::isa<Ident, BasicLit, FuncLit>(expr) || sema::constantOf(expr) ||
      sema::modeOf(expr) == sema::Mode::TypeExpr || evaluated.contains(expr))
    return;
  if (!isOrdered(expr))
    return hoistOperands(expr);
  // Logical operators and literals see to their own operands.
  if (!llvm::isa<BinaryExpr, CompositeLit>(expr))
    hoistOperands(expr);
  evaluateNow(expr);
}

void FunctionGen::hoist(Exprs exprs) {
  for (const Expr *expr : exprs)
    hoist(expr);
}

void FunctionGen::hoistOperands(const Expr *expr) {
  if (const auto *literal = dyn_cast<CompositeLit>(expr))
    return hoist(literal->elements);
  forEachChild(expr, [&](const Node *child) { hoist(cast<Expr>(child)); });
}

void FunctionGen::evaluateNow(const Expr *expr) {
  if (sema::constantOf(expr) || isNil(expr))
    return;
  expr = unparen(expr);
  Values values = emitValues(expr);
  evaluated[expr] = std::move(values);
}

Operand FunctionGen::evaluate(const Expr *expr) {
  hoist(expr);
  return emitOperand(expr);
}

Value FunctionGen::evaluateAs(const Expr *expr, GoType type) {
  hoist(expr);
  return emitAs(expr, type);
}

Value FunctionGen::evaluateCondition(const Expr *expr) {
  return evaluateAs(expr, boolType());
}

/// Evaluates the operands of the indices and indirections in `target`, which an
/// assignment to an earlier target of the same statement must not affect.
void FunctionGen::pinOperands(const Expr *target) {
  target = unparen(target);
  if (const auto *unary = dyn_cast<UnaryExpr>(target))
    return evaluateNow(unary->operand);

  if (const auto *index = dyn_cast<IndexExpr>(target)) {
    if (typeOf(index->operand)->as<sema::ArrayType>())
      pinOperands(index->operand);
    else
      evaluateNow(index->operand);
    return evaluateNow(index->indices.front());
  }

  const auto *selector = dyn_cast<SelectorExpr>(target);
  const sema::Selection *field =
      selector ? sema::selectionOf(selector) : nullptr;
  if (!field)
    return;
  if (!field->indirect) {
    pinOperands(selector->operand);
  } else if (field->path.empty()) {
    evaluateNow(selector->operand);
  } else {
    // The last pointer on the way may be an embedded one.
    auto position = at(selector);
    Place owner = ownerOf(emitPlace(selector->operand), *field);
    pinnedAddresses[target] =
        owner.type->as<sema::PointerType>() ? read(owner) : owner.handle;
  }
}

} // namespace gomlir::irgen
