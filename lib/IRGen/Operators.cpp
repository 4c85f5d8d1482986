// Unary and binary operators.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

std::optional<bool> constantCondition(const Expr *expr) {
  if (const sema::Constant *value = sema::constantOf(expr))
    return value->boolValue();
  if (const UnaryExpr *negation = asUnary(expr, UnaryOp::Not)) {
    std::optional<bool> operand = constantCondition(negation->operand);
    return operand ? std::optional(!*operand) : std::nullopt;
  }
  const auto *binary = dyn_cast<BinaryExpr>(unparen(expr));
  if (!binary || binary->op > BinaryOp::LogicalAnd)
    return std::nullopt;
  std::optional<bool> lhs = constantCondition(binary->lhs);
  if (!lhs || *lhs == (binary->op == BinaryOp::LogicalOr))
    return lhs;
  return constantCondition(binary->rhs);
}

Value Emitter::compare(go::Predicate predicate, Operand lhs, Operand rhs) {
  if (sema::isInterface(rhs.type) && !sema::isInterface(lhs.type))
    std::swap(lhs, rhs);

  if (sema::isInterface(lhs.type) && !sema::isInterface(rhs.type)) {
    // Looking inside the interface saves making another.
    return choose(
        holds(lhs, rhs.type), builder.getI1Type(),
        [&] {
          return compare(predicate, {heldValue(lhs, rhs.type), rhs.type}, rhs);
        },
        [&] { return boolean(predicate == go::Predicate::Ne); });
  }

  if (lhs.type != rhs.type) {
    const auto *interface = lhs.type->as<sema::InterfaceType>();
    const auto *chan = rhs.type->as<sema::ChanType>();
    if ((interface && sema::missingMethod(rhs.type, interface)) ||
        (chan && chan->dir != sema::ChanDir::Both))
      std::swap(lhs, rhs);
    rhs.value = convert(rhs, lhs.type);
  }
  return make<go::CmpOp>(predicate, lhs.value, rhs.value);
}

Value Emitter::arithmetic(BinaryOp op, Value lhs, Value rhs) {
  switch (op) {
  case BinaryOp::Add:
    return make<go::AddOp>(lhs, rhs);
  case BinaryOp::Sub:
    return make<go::SubOp>(lhs, rhs);
  case BinaryOp::Mul:
    return make<go::MulOp>(lhs, rhs);
  case BinaryOp::Div:
    return make<go::DivOp>(lhs, rhs);
  case BinaryOp::Rem:
    return make<go::RemOp>(lhs, rhs);
  case BinaryOp::And:
    return make<go::AndOp>(lhs, rhs);
  case BinaryOp::AndNot:
    return make<go::AndOp>(lhs, make<go::NotOp>(rhs).getResult());
  case BinaryOp::Or:
    return make<go::OrOp>(lhs, rhs);
  case BinaryOp::Xor:
    return make<go::XorOp>(lhs, rhs);
  case BinaryOp::Shl:
    return make<go::ShlOp>(lhs, rhs);
  case BinaryOp::Shr:
    return make<go::ShrOp>(lhs, rhs);
  default:
    llvm_unreachable("not an arithmetic operator");
  }
}

Value FunctionGen::emitUnary(const UnaryExpr *expr) {
  GoType type = typeOf(expr);
  switch (expr->op) {
  case UnaryOp::Plus:
    return emitAs(expr->operand, type);
  case UnaryOp::Neg:
    return make<go::NegOp>(emitAs(expr->operand, type));
  case UnaryOp::Not:
  case UnaryOp::Complement:
    return make<go::NotOp>(emitAs(expr->operand, type));
  case UnaryOp::Address:
    return materialize(emitPlace(expr->operand));
  case UnaryOp::Recv:
    return make<go::ChanRecvOp>(emit(expr->operand)).getValue();
  default:
    llvm_unreachable("not an operator on values");
  }
}

Value FunctionGen::emitLogical(const BinaryExpr *expr) {
  bool decisive = expr->op == BinaryOp::LogicalOr;
  auto shortCircuit = [&] { return boolean(decisive); };
  auto evaluateRight = [&] { return evaluateCondition(expr->rhs); };
  if (std::optional<bool> lhs = constantCondition(expr->lhs))
    return *lhs == decisive ? shortCircuit() : evaluateRight();
  Value lhs = evaluateCondition(expr->lhs);
  mlir::Type type = lhs.getType();
  return decisive ? choose(lhs, type, shortCircuit, evaluateRight)
                  : choose(lhs, type, evaluateRight, shortCircuit);
}

static go::Predicate predicateOf(BinaryOp op) {
  static constexpr std::array predicates{go::Predicate::Eq, go::Predicate::Ne,
                                         go::Predicate::Lt, go::Predicate::Le,
                                         go::Predicate::Gt, go::Predicate::Ge};
  return predicates[static_cast<int>(op) - static_cast<int>(BinaryOp::Eq)];
}

Value FunctionGen::emitComparison(const BinaryExpr *expr) {
  if (isNil(expr->lhs) || isNil(expr->rhs)) {
    Value nil =
        make<go::IsNilOp>(emit(isNil(expr->lhs) ? expr->rhs : expr->lhs));
    return expr->op == BinaryOp::Eq ? nil : make<go::NotOp>(nil);
  }
  Operand lhs = emitOperand(expr->lhs);
  return compare(predicateOf(expr->op), lhs, emitOperand(expr->rhs));
}

/// `expr` if it is this operation, and has yet to be evaluated.
static const BinaryExpr *asBinary(const Expr *expr, BinaryOp op) {
  const auto *binary = dyn_cast<BinaryExpr>(unparen(expr));
  return binary && binary->op == op && !sema::constantOf(expr) ? binary
                                                               : nullptr;
}

void FunctionGen::emitStringParts(const Expr *expr, GoType type,
                                  Values &parts) {
  if (const BinaryExpr *sum = asBinary(expr, BinaryOp::Add)) {
    emitStringParts(sum->lhs, type, parts);
    emitStringParts(sum->rhs, type, parts);
  } else {
    parts.push_back(emitAs(expr, type));
  }
}

const BinaryExpr *FunctionGen::asFusableProduct(BinaryOp op, const Expr *expr) {
  if (!module.options.fuseMultiplyAdd ||
      (op != BinaryOp::Add && op != BinaryOp::Sub) ||
      !sema::isBasic(typeOf(expr), sema::IsFloat))
    return nullptr;
  return asBinary(expr, BinaryOp::Mul);
}

Values FunctionGen::emitRightSide(BinaryOp op, const Expr *rhs, GoType type) {
  if (isShift(op))
    return {emitInteger(rhs).value};
  if (const BinaryExpr *product = asFusableProduct(op, rhs))
    return {emitAs(product->lhs, type), emitAs(product->rhs, type)};
  if (!isString(type))
    return {emitAs(rhs, type)};
  Values parts;
  emitStringParts(rhs, type, parts);
  return parts;
}

Value FunctionGen::applyOperator(BinaryOp op, Value lhs, mlir::ValueRange rhs) {
  mlir::Type type = lhs.getType();
  if (go::isA<go::StringType>(type)) {
    Values parts{lhs};
    llvm::append_range(parts, rhs);
    return make<go::StringConcatOp>(type, parts);
  }
  if (rhs.size() == 1)
    return arithmetic(op, lhs, rhs[0]);
  Value factor = op == BinaryOp::Sub ? make<go::NegOp>(rhs[0]) : rhs[0];
  return make<go::IntrinsicOp>(type, go::Intrinsic::FMA,
                               mlir::ValueRange{factor, rhs[1], lhs})
      .getResult(0);
}

Value FunctionGen::emitBinary(const BinaryExpr *expr) {
  GoType type = typeOf(expr);
  if (expr->op <= BinaryOp::LogicalAnd)
    return retype(emitLogical(expr), translate(type));
  if (isComparison(expr->op))
    return retype(emitComparison(expr), translate(type));

  if (isString(type)) {
    Values parts;
    emitStringParts(expr, type, parts);
    return make<go::StringConcatOp>(translate(type), parts);
  }
  if (asFusableProduct(expr->op, expr->lhs) &&
      !asFusableProduct(expr->op, expr->rhs)) {
    Values factors = emitRightSide(expr->op, expr->lhs, type);
    Value addend = emitAs(expr->rhs, type);
    if (expr->op == BinaryOp::Sub)
      addend = make<go::NegOp>(addend);
    return applyOperator(BinaryOp::Add, addend, factors);
  }
  Value lhs = emitAs(expr->lhs, type);
  return applyOperator(expr->op, lhs, emitRightSide(expr->op, expr->rhs, type));
}

} // namespace gomlir::irgen
