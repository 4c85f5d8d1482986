// Unary and binary operators.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

using syntax::BinaryOp;
using syntax::UnaryOp;

static constexpr Diagnostic<StringRef, Operand> undefinedOperator{
    "invalid operation: operator {0} not defined on {1}"};
static constexpr Diagnostic<ExprText, ExprText, const Type *, const Type *>
    mismatched{
        "invalid operation: {0} and {1} have mismatched types {2} and {3}"};

/// `x` is the constant result of `expr`, computed from known operands.
Operand Checker::checkOverflow(Operand x, const Expr *expr) {
  static constexpr Diagnostic<ExprText> tooLarge{
      "constant {0} is too large to represent"};
  static constexpr Diagnostic<std::string, const Type *> overflows{
      "constant {0} overflows {1}"};
  constexpr unsigned maxIntegerBits = 512;
  if (!isUntyped(x.type) && x.value.isKnown()) {
    std::optional<Constant> rounded =
        x.value.representAs(x.type->as<BasicType>());
    if (!rounded)
      return fail(expr, overflows, x.value.str(), x.type);
    x.value = *rounded;
  } else if (!x.value.isKnown() ||
             (x.value.kind() == Constant::Kind::Int &&
              isBasic(x.type, IsInteger) && !x.value.toInt64() &&
              x.value.bitLength() > maxIntegerBits)) {
    error(expr->pos, tooLarge, expr);
    x.value = {};
  }
  return x;
}

Operand Checker::checkAddress(const syntax::UnaryExpr *expr) {
  static constexpr Diagnostic<Operand> unaddressable{
      "invalid operation: cannot take address of {0}"};
  Operand x = checkExpr(expr->operand);
  if (!x ||
      (x.mode != Mode::Variable && !isa<syntax::CompositeLit>(unparen(x.expr))))
    return fail(x, unaddressable, x);
  return Operand::ofValue(context.pointerTo(x.type));
}

Operand Checker::checkDeref(const syntax::UnaryExpr *expr) {
  static constexpr Diagnostic<Operand> notPointer{
      "invalid operation: cannot indirect {0}"};
  Operand x = checkExprOrType(expr->operand);
  if (!x)
    return {};
  if (x.isType()) {
    requireVarType(x.expr, x.type);
    return Operand::ofType(context.pointerTo(x.type));
  }
  const auto *pointer =
      llvm::dyn_cast_if_present<PointerType>(coreType(x.type));
  return pointer ? Operand{Mode::Variable, pointer->elem}
                 : fail(x, notPointer, x);
}

/// Null after an error.
const Type *Checker::channelElement(const Operand &x, ChanDir use) {
  static constexpr Diagnostic<StringRef, StringRef, Operand> badChannel{
      "invalid operation: cannot {0} {1} {2}"};
  if (!x)
    return nullptr;
  const auto *chan = llvm::dyn_cast_if_present<ChanType>(coreType(x.type));
  if (chan && (chan->dir == ChanDir::Both || chan->dir == use))
    return chan->elem;
  bool isSend = use == ChanDir::Send;
  error(x, badChannel, isSend ? "send to" : "receive from",
        !chan    ? "non-channel"
        : isSend ? "receive-only channel"
                 : "send-only channel",
        x);
  return nullptr;
}

Operand Checker::checkUnary(const syntax::UnaryExpr *expr) {
  static constexpr Diagnostic<> strayTilde{
      "cannot use ~ outside of interface or type constraint"};
  if (expr->op == UnaryOp::Address)
    return checkAddress(expr);
  if (expr->op == UnaryOp::Deref)
    return checkDeref(expr);
  Operand x = checkExpr(expr->operand);
  if (!x)
    return {};
  if (expr->op == UnaryOp::Tilde)
    return fail(expr, strayTilde);
  if (expr->op == UnaryOp::Recv) {
    ++env.numEffects;
    const Type *elem = channelElement(x, ChanDir::Recv);
    return elem ? Operand{Mode::CommaOk, elem} : Operand();
  }

  if (!allBasic(x.type, expr->op == UnaryOp::Not          ? IsBoolean
                        : expr->op == UnaryOp::Complement ? IsInteger
                                                          : IsNumeric))
    return fail(x, undefinedOperator, getSpelling(expr->op), x);
  if (!x.isConstant())
    return Operand::ofValue(x.type);
  if (!x.value.isKnown())
    return x;
  if (expr->op == UnaryOp::Not)
    x.value = Constant::ofBool(!x.value.boolValue());
  else if (expr->op == UnaryOp::Neg)
    x.value = x.value.negate();
  else if (expr->op == UnaryOp::Complement)
    x.value = x.value.complement(
        isBasic(x.type, IsUnsigned) ? 8 * x.type->as<BasicType>()->size : 0);
  return checkOverflow(std::move(x), expr);
}

bool Checker::matchOperands(Operand &x, Operand &y) {
  auto adapt = [&](Operand &untyped, const Operand &other) {
    // A number that does not fit deserves to be told so.
    if (isBasic(untyped.type, IsNumeric) && allBasic(other.type, IsNumeric))
      return convertUntyped(untyped, other.type, "operation");
    if (tryConvertUntyped(untyped, other.type))
      return true;
    error(x, mismatched, x.expr, y.expr, x.type, y.type);
    return false;
  };
  return (!isUntyped(x.type) || adapt(x, y)) &&
         (!isUntyped(y.type) || adapt(y, x));
}

/// The basic types that an arithmetic or logical operator applies to.
static unsigned operandClasses(BinaryOp op) {
  switch (op) {
  case BinaryOp::LogicalAnd:
  case BinaryOp::LogicalOr:
    return IsBoolean;
  case BinaryOp::Add:
    return IsNumeric | IsString;
  case BinaryOp::Sub:
  case BinaryOp::Mul:
  case BinaryOp::Div:
    return IsNumeric;
  default:
    return IsInteger;
  }
}

static Constant::Op constantOp(BinaryOp op, const Type *type) {
  using Op = Constant::Op;
  switch (op) {
  case BinaryOp::Add:
    return Op::Add;
  case BinaryOp::Sub:
    return Op::Sub;
  case BinaryOp::Mul:
    return Op::Mul;
  case BinaryOp::Div:
    return isBasic(type, IsInteger) ? Op::IntDiv : Op::Div;
  case BinaryOp::Rem:
    return Op::Rem;
  case BinaryOp::And:
  case BinaryOp::LogicalAnd:
    return Op::And;
  case BinaryOp::Xor:
    return Op::Xor;
  case BinaryOp::AndNot:
    return Op::AndNot;
  default:
    return Op::Or;
  }
}

Operand Checker::checkBinary(BinaryOp op, Operand x, Operand y,
                             const Expr *whole) {
  static constexpr Diagnostic<> zeroDivisor{
      "invalid operation: division by zero"};
  if (!x || !y)
    return {};
  if (isShift(op))
    return checkShift(op, std::move(x), std::move(y), whole);
  if (!matchOperands(x, y))
    return {};
  if (isComparison(op))
    return checkComparison(op, std::move(x), std::move(y));
  if (x.type != y.type)
    return fail(x, mismatched, x.expr, y.expr, x.type, y.type);
  if (!allBasic(x.type, operandClasses(op)))
    return fail(x, undefinedOperator, getSpelling(op), x);
  if ((op == BinaryOp::Div || op == BinaryOp::Rem) && y.isConstant() &&
      (x.isConstant() || allBasic(x.type, IsInteger))) {
    // Complex division squares the divisor, which may underflow.
    bool isComplex =
        x.isConstant() && y.value.kind() == Constant::Kind::Complex;
    if ((isComplex ? y.value.apply(Constant::Op::Mul, y.value) : y.value)
            .isZero())
      return fail(y, zeroDivisor);
  }
  if (!x.isConstant() || !y.isConstant() || !whole)
    return Operand::ofValue(x.type);
  if (!x.value.isKnown() || !y.value.isKnown())
    return Operand::ofConstant(x.type, {});
  return checkOverflow(
      Operand::ofConstant(x.type,
                          x.value.apply(constantOp(op, x.type), y.value)),
      whole);
}

static Constant compareConstants(BinaryOp op, const Constant &x,
                                 const Constant &y) {
  if (!x.isKnown() || !y.isKnown())
    return {};
  switch (op) {
  case BinaryOp::Eq:
  case BinaryOp::Ne:
    return Constant::ofBool(x.equals(y) == (op == BinaryOp::Eq));
  case BinaryOp::Lt:
  case BinaryOp::Ge:
    return Constant::ofBool(x.lessThan(y) == (op == BinaryOp::Lt));
  default:
    return Constant::ofBool(y.lessThan(x) == (op == BinaryOp::Gt));
  }
}

/// The operands have been matched.
Operand Checker::checkComparison(BinaryOp op, Operand x, Operand y) {
  static constexpr Diagnostic<Operand> onlyNil{
      "invalid operation: {0} can only be compared to nil"};
  static constexpr Diagnostic<Operand> incomparable{
      "invalid operation: {0} cannot be compared"};
  if (!isAssignable(x.type, y.type) && !isAssignable(y.type, x.type))
    return fail(y, mismatched, x.expr, y.expr, x.type, y.type);
  bool isEquality = op == BinaryOp::Eq || op == BinaryOp::Ne;
  for (const Operand *each : {&x, &y}) {
    if (isEquality ? x.isNil() && y.isNil() : !allBasic(each->type, IsOrdered))
      return fail(*each, undefinedOperator, getSpelling(op), *each);
    if (isEquality && !x.isNil() && !y.isNil() && !isComparable(each->type))
      return fail(*each, hasNil(each->type) ? onlyNil : incomparable, *each);
  }

  const Type *result = basic(BasicKind::UntypedBool);
  if (x.isConstant() && y.isConstant())
    return Operand::ofConstant(result, compareConstants(op, x.value, y.value));
  for (const Operand *each : {&x, &y})
    if (isUntyped(each->type))
      settleType(each->expr, defaultType(each->type));
  return Operand::ofValue(result);
}

bool Checker::checkShiftCount(Operand &count) {
  static constexpr Diagnostic<Operand> negative{
      "invalid operation: negative shift count {0}"};
  static constexpr Diagnostic<Operand> notInteger{
      "invalid operation: shift count {0} must be integer"};
  if (count.isConstant() && count.value.toInt().isNegative()) {
    error(count, negative, count);
    return false;
  }
  // gc takes any constant with an integer value.
  if (count.isConstant() && isBasic(count.type, IsFloat | IsComplex) &&
      !isUntyped(count.type)) {
    count.type = basic(BasicKind::UntypedFloat);
    record(count);
  }
  if (isUntyped(count.type))
    return convertUntyped(count, basic(BasicKind::Uint), "shift count");
  if (!allBasic(count.type, IsInteger)) {
    error(count, notInteger, count);
    return false;
  }
  return count.isConstant() || allBasic(count.type, IsUnsigned) ||
         requireVersion(count, 13, "signed shift count");
}

Operand Checker::checkShift(BinaryOp op, Operand x, Operand y,
                            const Expr *whole) {
  static constexpr Diagnostic<Operand> notInteger{
      "invalid operation: shifted operand {0} must be integer"};
  static constexpr Diagnostic<Operand> tooFar{
      "invalid operation: shift count {0} is too large for a constant"};
  // Enough to reach the smallest float64 from 1.
  constexpr uint64_t maxConstantCount = 1074;
  bool isUntypedConstant = x.isConstant() && isUntyped(x.type);
  if (!allBasic(x.type, IsInteger) &&
      !(isUntypedConstant && x.value.toInt().isKnown()))
    return fail(x, notInteger, x);
  if (!checkShiftCount(y))
    return {};

  if (!x.isConstant() || !y.isConstant() || !whole) {
    // The constant takes the type that the whole shift comes to have.
    if (isUntypedConstant)
      annotate(x.expr).isShiftOperand = true;
    return Operand::ofValue(x.type);
  }
  const Type *type =
      isBasic(x.type, IsInteger) ? x.type : basic(BasicKind::UntypedInt);
  if (!x.value.isKnown() || !y.value.isKnown())
    return Operand::ofConstant(type, {});
  std::optional<uint64_t> count = y.value.toUint64();
  if (!count || *count > maxConstantCount)
    return fail(y, tooFar, y);
  Constant value = x.value.toInt();
  return checkOverflow(
      Operand::ofConstant(type, op == BinaryOp::Shl ? value.shiftLeft(*count)
                                                    : value.shiftRight(*count)),
      whole);
}

} // namespace gomlir::sema
