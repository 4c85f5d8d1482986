// Qualified identifiers, fields, method values and method expressions.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

Operand Checker::checkQualified(const syntax::SelectorExpr *expr, PkgName *name,
                                bool wantsType) {
  static constexpr Diagnostic<ExprText> undefined{"undefined: {0}"};
  static constexpr Diagnostic<Name, Name> unexported{
      "name {0} not exported by package {1}"};
  name->used = true;
  annotate(expr->operand).object = name;
  if (!name->imported)
    return {};
  load(name->imported);
  Object *object = name->imported->scope.lookup(expr->selector->name);
  if (!object)
    return fail(expr->selector, undefined, expr);
  if (!object->name.isExported())
    return fail(expr->selector, unexported, object->name, name->imported->name);
  annotate(expr->selector).object = object;
  return operandFor(object, expr, wantsType);
}

Operand Checker::reportMissingMember(const syntax::SelectorExpr *expr,
                                     const Type *type, const Member &member) {
  static constexpr Diagnostic<ExprText> ambiguous{"ambiguous selector {0}"};
  static constexpr Diagnostic<ExprText, const Type *> throughPointer{
      "{0} undefined (type {1} is a pointer to an interface or type "
      "parameter)"};
  static constexpr Diagnostic<ExprText, Name> unexported{
      "{0} undefined (cannot refer to unexported field or method {1})"};
  static constexpr Diagnostic<ExprText, const Type *, Name> missing{
      "{0} undefined (type {1} has no field or method {2})"};
  const Ident *name = expr->selector;
  if (member.kind == Member::Kind::Ambiguous)
    return fail(name, ambiguous, expr);
  if (hasUnknownMembers(type))
    return {};
  const auto *pointer = type->as<PointerType>();
  if (pointer && isa<InterfaceType>(pointer->elem->underlying()))
    return fail(name, throughPointer, expr, type);
  if (const auto *named = dyn_cast<NamedType>(pointer ? pointer->elem : type);
      named && lookupMember(type, memberName(name->name, named->decl->package)))
    return fail(name, unexported, expr, name->name);
  return fail(name, missing, expr, type, name->name);
}

Operand Checker::checkSelector(const syntax::SelectorExpr *expr,
                               bool wantsType) {
  static constexpr Diagnostic<ExprText, const Type *> fieldOfType{
      "{0} is a field, so it needs a value of type {1}"};
  static constexpr Diagnostic<Name, const Type *> pointerMethod{
      "cannot call pointer method {0} on {1}"};
  if (const auto *qualifier = dyn_cast<Ident>(expr->operand))
    if (auto *import =
            llvm::dyn_cast_if_present<PkgName>(lookup(qualifier->name)))
      return checkQualified(expr, import, wantsType);

  Operand x = checkExprOrType(expr->operand);
  if (!x)
    return {};
  if (wantsType) {
    // A type that selects from itself has a cycle, which is the better error.
    const auto *named = dyn_cast<NamedType>(x.type);
    bool isBroken =
        named && named->typeArgs.empty() && hasUnknownMembers(named);
    return isBroken ? Operand() : Operand::ofValue(invalidType());
  }
  Member member = lookupMember(x.type, memberNameOf(expr->selector));
  if (!member)
    return reportMissingMember(expr, x.type, member);
  if (member.needsAddress() && x.mode != Mode::Variable)
    return fail(expr->selector, pointerMethod, member.name.text, x.type);
  if (x.isType() && !member.isMethod())
    return fail(expr->selector, fieldOfType, expr, x.type);
  if (member.method) {
    noteReference(member.method, /*wantsType=*/false);
    if (!hasUsableType(member.method))
      return {};
  }
  annotate(expr).selection =
      new (selections.Allocate()) Selection{member, x.isType()};

  if (!member.isMethod())
    return {x.mode == Mode::Variable || member.indirect ? Mode::Variable
                                                        : Mode::Value,
            member.type};
  if (!x.isType())
    return Operand::ofValue(member.type);
  const auto *signature = cast<Signature>(member.type);
  llvm::SmallVector<const Type *> params{x.type};
  llvm::append_range(params, signature->params);
  return Operand::ofValue(
      context.signatureOf(params, signature->results, signature->variadic));
}

} // namespace gomlir::sema
