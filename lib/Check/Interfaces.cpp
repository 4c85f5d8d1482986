// Interface types and the unions in them.

#include "lib/Check/Checker.h"
#include "lib/Check/TypeSet.h"

namespace gomlir::sema {

/// The T of `~T`, or null.
static const Expr *tildeOperand(const Expr *expr) {
  const auto *unary = dyn_cast<syntax::UnaryExpr>(expr);
  return unary && unary->op == syntax::UnaryOp::Tilde ? unary->operand
                                                      : nullptr;
}

/// The operands of `a | b | c`.
static llvm::SmallVector<const Expr *> splitUnion(const Expr *expr) {
  llvm::SmallVector<const Expr *> terms;
  while (const auto *binary = dyn_cast<syntax::BinaryExpr>(expr)) {
    if (binary->op != syntax::BinaryOp::Or)
      break;
    terms.push_back(binary->rhs);
    expr = binary->lhs;
  }
  terms.push_back(expr);
  std::ranges::reverse(terms);
  return terms;
}

/// The term's type is null if it is not allowed.
Term Checker::checkTerm(const Expr *expr) {
  static constexpr Diagnostic<> paramAsTerm{"term cannot be a type parameter"};
  static constexpr Diagnostic<const Type *> tildeInterface{
      "invalid use of ~ ({0} is an interface)"};
  static constexpr Diagnostic<const Type *, const Type *> tildeDefined{
      "invalid use of ~ (underlying type of {0} is {1})"};
  static constexpr Diagnostic<const Type *, StringRef> notInUnion{
      "cannot use {0} in union ({1})"};

  const Expr *operand = tildeOperand(expr);
  const Type *type = checkType(operand ? operand : expr);
  const auto *interface = type->as<InterfaceType>();
  if (isa<TypeParam>(type))
    error(expr, paramAsTerm);
  else if (operand && interface)
    error(expr, tildeInterface, type);
  else if (operand && type != type->underlying())
    error(expr, tildeDefined, type, type->underlying());
  else if (interface && !interface->methods.empty())
    error(expr, notInUnion, type, "it has methods");
  else if (interface && interface->comparable)
    error(expr, notInUnion, type, "it is or embeds comparable");
  else
    return {type, /*tilde=*/operand != nullptr};
  return {};
}

TermSet Checker::checkUnion(ExprList exprs) {
  static constexpr Diagnostic<ExprText, ExprText> overlap{
      "overlapping terms {0} and {1}"};
  static constexpr Diagnostic<size_t> tooMany{
      "cannot handle more than {0} union terms"};
  // Operations on type sets take quadratic time.
  constexpr size_t maxTerms = 100;

  TermSet set = TermSet::empty();
  llvm::SmallVector<std::pair<Term, const Expr *>> plain;
  for (const Expr *expr : exprs) {
    Term term = checkTerm(expr);
    if (!term.type)
      continue;
    if (isInvalid(term.type)) {
      // An unknown term may stand for anything.
      set = {};
    } else if (const auto *interface = term.type->as<InterfaceType>()) {
      set.unite(TermSet::of(interface));
    } else {
      const auto *earlier = llvm::find_if(plain, [&](const auto &other) {
        return contains(other.first, term) || contains(term, other.first);
      });
      if (earlier != plain.end())
        error(expr, overlap, expr, earlier->second);
      plain.emplace_back(term, expr);
      set.add(term);
    }
    if (set.terms.size() > maxTerms || plain.size() > maxTerms) {
      error(expr, tooMany, maxTerms);
      return {};
    }
  }
  return set;
}

/// Checks a constraint or an embedded element. A union becomes an interface.
const Type *Checker::checkTypeElement(const Expr *expr) {
  llvm::SmallVector<const Expr *> terms = splitUnion(expr);
  if (terms.size() == 1 && !tildeOperand(expr))
    return checkType(expr);
  requireVersion(expr, 18, "type union");
  TermSet set = checkUnion(terms);
  return context.interfaceOf({}, set.terms, set.restricted);
}

/// The underlying type of an embedded type. If that closes a cycle by way of a
/// method, an interface literal would have to contain itself.
const Type *Checker::resolveEmbedded(const Type *type) {
  size_t known = cycles.size();
  const Type *underlying = type->underlying();
  for (Cycle &cycle : llvm::drop_begin(cycles, known))
    cycle.isAnonymous |=
        llvm::any_of(cycle.members, [](const PendingDecl *member) {
          return member->isInMethod;
        });
  return underlying;
}

const Type *Checker::checkInterfaceType(const syntax::InterfaceType *expr) {
  static constexpr Diagnostic<> blankMethod{
      "methods must have a unique non-blank name"};
  static constexpr Diagnostic<Name> duplicate{"duplicate method {0}"};
  static constexpr Diagnostic<> paramEmbedded{"cannot embed a type parameter"};

  llvm::SmallVector<InterfaceMethod> methods;
  llvm::SmallDenseMap<std::pair<Name, const Package *>, const Signature *, 8>
      signatures;
  auto addMethod = [&](const InterfaceMethod &method, Place place,
                       bool mayRepeat) {
    auto [entry, isNew] = signatures.try_emplace(
        {method.name.text, method.name.package}, method.signature);
    if (isNew)
      methods.push_back(method);
    else if (!mayRepeat || entry->second != method.signature)
      error(place, duplicate, method.name.text);
  };
  for (const syntax::Field *element : expr->elements) {
    const auto *type = dyn_cast<syntax::FuncType>(element->type);
    if (!element->name || !type)
      continue;
    std::optional<llvm::SaveAndRestore<bool>> inMethod;
    if (!path.empty())
      inMethod.emplace(path.back()->isInMethod, true);
    if (element->name->name.isBlank())
      error(element->name, blankMethod);
    else
      addMethod({memberNameOf(element->name), checkFuncType(type)},
                element->name, /*mayRepeat=*/false);
  }

  TermSet set;
  bool comparable = false, isUnknown = false;
  for (const syntax::Field *element : expr->elements) {
    if (element->name)
      continue;
    const Type *type = checkTypeElement(element->type);
    const Type *underlying = resolveEmbedded(type);
    isUnknown |= isInvalid(underlying);
    if (isa<TypeParam>(type)) {
      error(element->type, paramEmbedded);
    } else if (const auto *embedded = dyn_cast<InterfaceType>(underlying)) {
      for (const InterfaceMethod &method : embedded->methods)
        addMethod(method, element->type,
                  /*mayRepeat=*/env.file->goVersion >= 14);
      set.intersect(TermSet::of(embedded));
      comparable |= embedded->comparable;
    } else if (!isInvalid(underlying)) {
      requireVersion(element->type, 18, "embedding a non-interface type");
      set.intersect({{Term{type}}, /*restricted=*/true});
    }
  }
  if (isUnknown)
    return invalidType();
  if (comparable && set.restricted) {
    llvm::erase_if(set.terms, [](const Term &term) {
      return !isComparable(term.type, /*strictly=*/true);
    });
    comparable = false;
  }
  return context.interfaceOf(methods, set.terms, set.restricted, comparable);
}

} // namespace gomlir::sema
