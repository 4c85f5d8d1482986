// The dispatch over expressions, and operands: names and literals.

#include "lib/Check/Checker.h"
#include "lib/Syntax/Literals.h"

namespace gomlir::sema {

Operand Checker::evaluate(const Expr *expr, const Type *elided) {
  Operand x = dispatch(expr, elided);
  // A declaration that failed has left its users nothing to check.
  if (x && x.type && !x.generic &&
      (x.isType() ? isInvalid(x.type)
                  : !isa<TypeParam>(x.type) && isInvalid(x.type->underlying())))
    x = {};
  x.expr = expr;
  record(x);
  return x;
}

Operand Checker::dispatch(const Expr *expr, const Type *elided) {
  static constexpr Diagnostic<> strayGuard{
      "use of .(type) outside type switch"};

  using syntax::NodeKind;
  switch (expr->kind) {
  case NodeKind::Ident:
    return checkIdent(cast<Ident>(expr), /*wantsType=*/false);
  case NodeKind::BasicLit:
    return checkBasicLit(cast<syntax::BasicLit>(expr));
  case NodeKind::CompositeLit:
    return checkCompositeLit(cast<syntax::CompositeLit>(expr), elided);
  case NodeKind::FuncLit:
    return checkFuncLit(cast<syntax::FuncLit>(expr));
  case NodeKind::ParenExpr:
    return requireInstantiated(
        evaluate(cast<syntax::ParenExpr>(expr)->operand));
  case NodeKind::SelectorExpr:
    return checkSelector(cast<syntax::SelectorExpr>(expr), /*wantsType=*/false);
  case NodeKind::IndexExpr:
    return checkIndexExpr(cast<syntax::IndexExpr>(expr));
  case NodeKind::SliceExpr:
    return checkSliceExpr(cast<syntax::SliceExpr>(expr));
  case NodeKind::AssertExpr:
    return checkAssertion(cast<syntax::AssertExpr>(expr));
  case NodeKind::UnaryExpr:
    return checkUnary(cast<syntax::UnaryExpr>(expr));
  case NodeKind::BinaryExpr: {
    const auto *binary = cast<syntax::BinaryExpr>(expr);
    Operand lhs = checkExpr(binary->lhs);
    return checkBinary(binary->op, std::move(lhs), checkExpr(binary->rhs),
                       binary);
  }
  case NodeKind::CallExpr:
    return checkCall(cast<syntax::CallExpr>(expr));
  case NodeKind::TypeSwitchGuard:
    use(cast<syntax::TypeSwitchGuard>(expr)->operand);
    return fail(expr, strayGuard);
  case NodeKind::KeyValueExpr:
    llvm_unreachable("composite literals take their elements apart");
  default:
    return evaluateType(expr);
  }
}

Operand Checker::checkExpr(const Expr *expr, const Type *target) {
  Operand x =
      requireSingle(requireValue(requireInstantiated(evaluate(expr), target)));
  x.expr = expr;
  return x;
}

Operand Checker::checkExprOrType(const Expr *expr) {
  Operand x = requireInstantiated(evaluate(expr));
  return x.isType() ? x : requireSingle(requireValue(std::move(x)));
}

Operand Checker::requireValue(Operand x) {
  static constexpr Diagnostic<Operand> noValue{"{0} used as value"};
  static constexpr Diagnostic<Operand> uncalled{"{0} must be called"};
  static constexpr Diagnostic<Operand> isType{"{0} is not an expression"};
  if (x.mode == Mode::NoValue || x.mode == Mode::Builtin || x.isType()) {
    error(x,
          x.isType()                ? isType
          : x.mode == Mode::Builtin ? uncalled
                                    : noValue,
          x);
    x.mode = Mode::Invalid;
  }
  return x;
}

Operand Checker::requireSingle(Operand x) {
  static constexpr Diagnostic<Operand> several{
      "multiple-value {0} in single-value context"};
  if (x && llvm::isa_and_present<TupleType>(x.type)) {
    error(x, several, x);
    x.mode = Mode::Invalid;
  }
  return x;
}

Operand Checker::requireInstantiated(Operand x, const Type *target) {
  static constexpr Diagnostic<ExprText> genericType{
      "cannot use generic type {0} without instantiation"};
  if (!x || !x.generic)
    return x;
  Operand result =
      x.isType() ? fail(x, genericType, x.expr) : inferFromTarget(x, target);
  result.expr = x.expr;
  return result;
}

Operands Checker::spread(Operand x) {
  const auto *tuple =
      x ? llvm::dyn_cast_if_present<TupleType>(x.type) : nullptr;
  if (!tuple)
    return {std::move(x)};
  Operands results;
  for (const Type *type : tuple->types)
    results.push_back({.mode = isInvalid(type) ? Mode::Invalid : Mode::Value,
                       .type = type,
                       .expr = x.expr});
  return results;
}

void Checker::use(ExprList exprs) {
  for (const Expr *expr : exprs)
    if (const auto *name = dyn_cast<Ident>(unparen(expr));
        !name || !name->name.isBlank())
      evaluate(expr);
}

Operand Checker::checkIdent(const Ident *name, bool wantsType) {
  static constexpr Diagnostic<> blank{"cannot use _ as value or type"};
  static constexpr Diagnostic<Name> undefined{"undefined: {0}"};
  static constexpr Diagnostic<Name> barePackage{
      "use of package {0} without selector"};
  Object *object = lookup(name->name);
  if (!object)
    return name->name.isBlank() ? fail(name, blank)
                                : fail(name, undefined, name->name);
  if (isa<PkgName>(object))
    return fail(name, barePackage, name->name);
  if (!object->package && (name->name == "any" || name->name == "comparable") &&
      !requireVersion(name, 18, "predeclared " + name->name.str()))
    return {};
  return operandFor(object, name, wantsType);
}

void Checker::noteReference(const Object *object, bool wantsType) {
  if (!object->isPackageLevel || object->package->isImported)
    return;
  if (env.recordsReferences)
    env.owner->references.push_back({object->pending, wantsType});
  if (!isa<TypeName>(object))
    env.owner->dependencies.push_back(object->pending);
}

Operand Checker::operandFor(Object *object, const Expr *expr, bool wantsType) {
  static constexpr Diagnostic<> strayIota{
      "cannot use iota outside constant declaration"};
  annotate(expr).object = object;
  if (auto *var = dyn_cast<Var>(object))
    var->used = true;
  // The caller rejects this; resolving it could only add a spurious cycle.
  if (wantsType && !isa<TypeName>(object))
    return Operand::ofValue(invalidType());
  if (isa<Builtin>(object))
    return {Mode::Builtin};

  noteReference(object, wantsType);
  context.resolve(object);
  // Otherwise there is a cycle, which has been noted.
  if (!hasUsableType(object) || isInvalid(object->type))
    return {};
  switch (object->kind) {
  case ObjectKind::Const:
    if (const Constant *value = cast<Const>(object)->value)
      return Operand::ofConstant(object->type, *value);
    return env.iota
               ? Operand::ofConstant(object->type, Constant::ofInt(*env.iota))
               : fail(expr, strayIota);
  case ObjectKind::Var:
    return {Mode::Variable, object->type};
  case ObjectKind::TypeName:
    return {.mode = Mode::TypeExpr,
            .type = object->type,
            .generic = cast<TypeName>(object)->ownTypeParams().empty()
                           ? nullptr
                           : object};
  case ObjectKind::Func:
    return {.mode = Mode::Value,
            .type = object->type,
            .generic = cast<Func>(object)->isGeneric() ? object : nullptr};
  default:
    return {Mode::Nil, object->type};
  }
}

/// Whether a number uses syntax that Go 1.13 introduced.
static bool isModernNumber(const syntax::BasicLit *lit) {
  StringRef text = lit->text;
  return text.contains('_') || text.starts_with_insensitive("0b") ||
         text.starts_with_insensitive("0o") ||
         (lit->litKind != syntax::LitKind::Int &&
          text.starts_with_insensitive("0x"));
}

Operand Checker::checkBasicLit(const syntax::BasicLit *lit) {
  static constexpr Diagnostic<size_t> tooLong{
      "excessively long constant of {0} characters"};
  constexpr size_t maxDigits = 10'000;
  using syntax::LitKind;
  if (lit->isBad)
    return {};
  if (lit->litKind == LitKind::String)
    return Operand::ofConstant(
        basic(BasicKind::UntypedString),
        Constant::ofString(syntax::decodeString(lit->text)));
  if (lit->litKind == LitKind::Rune)
    return Operand::ofConstant(basic(BasicKind::UntypedRune),
                               Constant::ofInt(syntax::decodeRune(lit->text)));

  if (lit->text.size() > maxDigits)
    return fail(lit, tooLong, lit->text.size());
  if (isModernNumber(lit))
    requireVersion(lit, 13, "number literal " + lit->text);
  BasicKind kind = lit->litKind == LitKind::Int     ? BasicKind::UntypedInt
                   : lit->litKind == LitKind::Float ? BasicKind::UntypedFloat
                                                    : BasicKind::UntypedComplex;
  return checkOverflow(
      Operand::ofConstant(basic(kind), Constant::ofNumberLiteral(lit->text)),
      lit);
}

Operand Checker::checkFuncLit(const syntax::FuncLit *lit) {
  const Signature *signature = checkSignature(lit->type);
  record({.mode = Mode::TypeExpr, .type = signature, .expr = lit->type});
  auto checkBody = [=, this] {
    Block block(*this);
    checkFuncBody(nullptr, lit->type, signature, lit->body);
  };
  if (env.isInDeclaration)
    later(checkBody);
  else
    checkBody();
  return Operand::ofValue(signature);
}

bool Checker::requireInterface(const Operand &x) {
  static constexpr Diagnostic<Operand> notInterface{
      "invalid operation: {0} is not an interface"};
  if (x && !isInterface(x.type))
    error(x, notInterface, x);
  return x && isInterface(x.type);
}

void Checker::checkAssertable(Place place, const Operand &x, const Type *type) {
  static constexpr Diagnostic<Operand, const Type *, std::string> impossible{
      "impossible type assertion: {0} cannot have dynamic type {1} {2}"};
  if (isa<InterfaceType>(type->underlying()))
    return;
  Shortfall shortfall = findShortfall(type, x.type->as<InterfaceType>());
  if (shortfall.kind == Shortfall::Kind::Method)
    error(place, impossible, x, type, shortfall.str());
}

Operand Checker::checkAssertion(const syntax::AssertExpr *expr) {
  Operand x = checkExpr(expr->operand);
  if (!requireInterface(x))
    return {};
  const Type *type = checkVarType(expr->type);
  checkAssertable(expr, x, type);
  return {Mode::CommaOk, type};
}

} // namespace gomlir::sema
