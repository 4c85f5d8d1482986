// Conversions, both written ones and those that give untyped values a type.

#include "lib/Check/Checker.h"
#include "lib/Support/Unicode.h"

namespace gomlir::sema {

/// Whether an untyped value other than nil can have the underlying type `type`.
static bool fitsBasic(const Operand &x, const Type *type) {
  const auto *target = dyn_cast<BasicType>(type);
  if (!target)
    return false;
  if (x.isConstant())
    return x.value.representAs(target).has_value();
  return target->classes &
         (isBasic(x.type, IsNumeric)
              ? IsNumeric
              : cast<BasicType>(x.type)->classes & IsConstType);
}

static bool fitsAll(const Operand &x, const Type *type) {
  return allUnderlying(type,
                       [&](const Type *each) { return fitsBasic(x, each); });
}

/// Why a numeric constant does not fit a numeric type; otherwise empty.
static StringRef misfitOf(const Operand &x, const Type *type) {
  if (!x.isConstant() || !x.value.isNumeric() || !isBasic(type, IsNumeric))
    return "";
  bool isTruncated = isBasic(type, IsInteger)
                         ? !x.value.toInt().isKnown()
                         : isBasic(type, IsFloat) && !x.value.imag().isZero();
  return isTruncated ? " (truncated)" : " (overflows)";
}

bool Checker::tryConvertUntyped(Operand &x, const Type *target) {
  if (!isUntyped(x.type) || isInvalid(target->underlying()))
    return true;
  if (isUntyped(target)) {
    // The expression's own annotation waits for the final type.
    const BasicType *common = commonUntyped(x.type, target);
    x.type = common ? common : x.type;
    return common;
  }
  if (x.isNil()) {
    if (!hasNil(target))
      return false;
  } else {
    if (const auto *interface = target->as<InterfaceType>()) {
      if (!interface->methods.empty())
        return false;
      target = defaultType(x.type);
    }
    if (!fitsAll(x, target))
      return false;
    if (const auto *basicType = target->as<BasicType>();
        basicType && x.isConstant())
      x.value = x.value.representAs(basicType).value_or(x.value);
  }
  x.type = target;
  settleType(x.expr, target);
  return true;
}

bool Checker::convertUntyped(Operand &x, const Type *target, StringRef what) {
  static constexpr Diagnostic<Operand, const Type *, StringRef, StringRef>
      misfit{"cannot use {0} as {1} value in {2}{3}"};
  if (tryConvertUntyped(x, target))
    return true;
  error(x, misfit, x, target, what, misfitOf(x, target));
  return false;
}

/// Passes the final type of an untyped expression down to the operands that
/// were waiting for it.
void Checker::settleType(const Expr *expr, const Type *type) {
  static constexpr Diagnostic<ExprText, const Type *> shifted{
      "invalid operation: shifted operand {0} (type {1}) must be integer"};
  static constexpr Diagnostic<Operand, const Type *, StringRef> misfit{
      "cannot use {0} as {1} value{2}"};
  ExprInfo &info = annotate(expr);
  if (!info.type || !isUntyped(info.type))
    return;
  if (info.isShiftOperand && !allBasic(type, IsInteger)) {
    error(expr, shifted, expr, type);
    return;
  }

  if (const auto *paren = dyn_cast<syntax::ParenExpr>(expr)) {
    settleType(paren->operand, type);
    info.value = constantOf(paren->operand);
  } else if (info.value) {
    Operand x{Mode::Constant, info.type, *info.value, expr};
    const auto *basicType = type->as<BasicType>();
    std::optional<Constant> rounded =
        basicType ? x.value.representAs(basicType) : std::nullopt;
    if (!rounded && !fitsAll(x, type))
      error(x, misfit, x, type, misfitOf(x, type));
    else if (rounded && !(x.value.kind() <= Constant::Kind::Int &&
                          rounded->kind() == x.value.kind()))
      info.value = context.intern(*rounded);
  } else if (const auto *unary = dyn_cast<syntax::UnaryExpr>(expr)) {
    settleType(unary->operand, type);
  } else if (const auto *binary = dyn_cast<syntax::BinaryExpr>(expr);
             binary && !isComparison(binary->op)) {
    settleType(binary->lhs, type);
    if (!isShift(binary->op))
      settleType(binary->rhs, type);
  }
  info.type = type;
}

Operand Checker::checkConversion(const syntax::CallExpr *call,
                                 const Type *type) {
  static constexpr Diagnostic<const Type *> oneArgument{
      "conversion to {0} takes exactly one argument"};
  static constexpr Diagnostic<const Type *> dots{
      "invalid use of ... in conversion to {0}"};
  if (call->args.size() != 1) {
    use(call->args);
    return fail(call->args.empty() ? Place(call->rparen)
                                   : Place(call->args.back()),
                oneArgument, type);
  }
  Operand x = checkExpr(call->args.front());
  if (!x)
    return {};
  if (call->hasDots)
    return fail(x, dots, type);
  requireVarType(call->callee, type);
  return convert(std::move(x), type);
}

/// The constant `T(x)` for a basic underlying type, if there is one.
static std::optional<Constant> convertConstant(const Operand &x,
                                               const Type *type) {
  const auto *target = dyn_cast<BasicType>(type);
  if (!target)
    return std::nullopt;
  if (!(target->classes & IsString) || !isBasic(x.type, IsInteger))
    return x.value.representAs(target);
  uint64_t rune = x.value.toUint64().value_or(replacementRune);
  std::string text;
  appendUtf8(text, isValidRune(rune) ? rune : replacementRune);
  return Constant::ofString(std::move(text));
}

Operand Checker::convert(Operand x, const Type *type) {
  static constexpr Diagnostic<Operand, const Type *, StringRef> cannotConvert{
      "cannot convert {0} to type {1}{2}"};
  auto reject = [&] {
    return fail(x, cannotConvert, x, type, misfitOf(x, type));
  };
  if (isInvalid(type->underlying()))
    return {};
  if (x.isNil())
    return tryConvertUntyped(x, type) ? Operand::ofValue(type) : reject();
  if (x.isConstant() && isBasic(type, IsConstType)) {
    std::optional<Constant> value = convertConstant(x, type->underlying());
    return value ? Operand::ofConstant(type, *value) : reject();
  }

  const Type *from = defaultType(x.type);
  bool isAllowed = false;
  if (x.isConstant() && isa<TypeParam>(type))
    isAllowed = allUnderlying(type, [&](const Type *each) {
      return isBasic(each, IsConstType)
                 ? convertConstant(x, each).has_value()
                 : isBasic(from, IsString) &&
                       isConvertible(from, each, latestGoVersion);
    });
  else
    isAllowed = (isUntyped(x.type) && fitsAll(x, type)) ||
                isConvertible(from, type, latestGoVersion);
  if (!isAllowed)
    return reject();
  if (!isUntyped(x.type) && !x.isConstant() &&
      !isConvertible(from, type, env.file->goVersion)) {
    requireVersion(x, type->as<PointerType>() ? 17 : 20,
                   "conversion of a slice to " + type->str());
    return {};
  }
  if (isUntyped(x.type)) {
    bool takesTarget = x.isConstant() ? fitsAll(x, type) : !isInterface(type);
    settleType(x.expr, takesTarget ? type : from);
  }
  return Operand::ofValue(type);
}

} // namespace gomlir::sema
