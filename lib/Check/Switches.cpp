// Expression switches, type switches and select statements.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

static constexpr Diagnostic<ExprText> duplicateCase{
    "duplicate case {0} in switch"};
static constexpr Diagnostic<> previousCase{"previous case"};

void Checker::checkOneDefault(const syntax::Node *clause,
                              const syntax::Node *&first) {
  static constexpr Diagnostic<> manyDefaults{"multiple defaults"};
  if (first)
    error(clause, manyDefaults).note(first->pos, previousCase);
  else
    first = clause;
}

void Checker::checkCase(const Expr *expr, const Operand &tag,
                        ConstantSet &seen) {
  Operand value = checkExpr(expr);
  if (!value || !tag)
    return;
  // Errors about either side belong to the case.
  llvm::SaveAndRestore errorPos(env.errorPos, Place(expr).pos);
  Operand subject = tag;
  if (!matchOperands(value, subject) ||
      !checkComparison(syntax::BinaryOp::Eq, value, subject))
    return;
  // Like gc, allow repeats of booleans, which configurations often cause.
  if (value.isConstant() && !isBasic(value.type, IsBoolean | IsComplex))
    if (const Expr *earlier = seen.insert(value))
      error(expr, duplicateCase, expr).note(Place(earlier).pos, previousCase);
}

void Checker::checkSwitch(const syntax::SwitchStmt *stmt) {
  static constexpr Diagnostic<Operand> incomparable{"cannot switch on {0}"};
  static constexpr Diagnostic<Operand> notBoolean{
      "invalid case {0} in switch without an expression: it must be of type "
      "bool"};
  Block block(*this);
  checkStmt(stmt->init);
  Operand tag;
  if (stmt->tag) {
    tag = checkExpr(stmt->tag);
    if (!assign(tag, nullptr, "switch expression"))
      tag = {};
    else if (!isComparable(tag.type) && !hasNil(tag.type))
      tag = fail(tag, incomparable, tag);
  }

  ConstantSet seen;
  const syntax::Node *firstDefault = nullptr;
  const Type *boolean = basic(BasicKind::Bool);
  for (const syntax::CaseClause *clause : stmt->clauses) {
    if (clause->cases.empty())
      checkOneDefault(clause, firstDefault);
    for (const Expr *expr : clause->cases) {
      if (stmt->tag)
        checkCase(expr, tag, seen);
      else if (Operand x = checkExpr(expr);
               x && (!tryConvertUntyped(x, boolean) ||
                     !isAssignable(boolean, x.type)))
        error(x, notBoolean, x);
    }
    checkBlock(clause->body);
  }
}

/// The type of a case, which is untyped nil for `nil`.
const Type *Checker::checkTypeCase(const Expr *expr, const Operand &x) {
  if (const auto *name = dyn_cast<Ident>(unparen(expr));
      name && llvm::isa_and_present<Nil>(lookup(name->name)))
    return evaluate(expr).type;
  const Type *type = checkVarType(expr);
  if (x)
    checkAssertable(expr, x, type);
  return type;
}

void Checker::checkTypeSwitch(const syntax::TypeSwitchStmt *stmt) {
  static constexpr Diagnostic<> blankBinding{
      "no new variable on left side of :="};
  static constexpr Diagnostic<Name> unused{"declared and not used: {0}"};
  Block block(*this);
  checkStmt(stmt->init);
  const Ident *binding = stmt->guard->binding;
  if (binding && binding->name.isBlank()) {
    error(binding, blankBinding);
    binding = nullptr;
  }
  Operand x = checkExpr(stmt->guard->operand);
  if (!requireInterface(x))
    x = {};

  llvm::SmallDenseMap<const Type *, const Expr *, 16> seen;
  const syntax::Node *firstDefault = nullptr;
  bool isUsed = false;
  for (const syntax::CaseClause *clause : stmt->clauses) {
    if (clause->cases.empty())
      checkOneDefault(clause, firstDefault);
    const Type *bound = x ? x.type : invalidType();
    for (const Expr *expr : clause->cases) {
      const Type *type = checkTypeCase(expr, x);
      if (auto [entry, isNew] = seen.try_emplace(type, expr);
          !isNew && !type->hasInvalid)
        error(expr, duplicateCase, expr)
            .note(Place(entry->second).pos, previousCase);
      if (clause->cases.size() == 1 && !isUntyped(type))
        bound = type;
    }

    Block body(*this);
    Var *var = binding ? createObject<Var>(binding) : nullptr;
    if (var) {
      var->type = bound;
      clause->annotation = var;
      declare(var);
    }
    checkStmts(clause->body);
    isUsed |= var && var->used;
  }
  if (binding && !isUsed)
    error(binding, unused, binding->name);
}

static bool isCommunication(const Stmt *stmt) {
  const Expr *value = nullptr;
  if (const auto *simple = dyn_cast<syntax::ExprStmt>(stmt))
    value = simple->expr;
  else if (const auto *assign = dyn_cast<syntax::AssignStmt>(stmt);
           assign && assign->rhs.size() == 1)
    value = assign->rhs.front();
  const auto *unary =
      value ? dyn_cast<syntax::UnaryExpr>(unparen(value)) : nullptr;
  return isa<syntax::SendStmt>(stmt) ||
         (unary && unary->op == syntax::UnaryOp::Recv);
}

void Checker::checkSelect(const syntax::SelectStmt *stmt) {
  static constexpr Diagnostic<> badCase{
      "select case must be receive, send or assign recv"};
  const syntax::Node *firstDefault = nullptr;
  for (const syntax::CommClause *clause : stmt->clauses) {
    if (!clause->comm) {
      checkOneDefault(clause, firstDefault);
    } else if (!isCommunication(clause->comm)) {
      error(clause->comm, badCase);
      continue;
    }
    Block block(*this);
    checkStmt(clause->comm);
    checkStmts(clause->body);
  }
}

} // namespace gomlir::sema
