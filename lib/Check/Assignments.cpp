// Assignments, initialisations and return statements.

#include "lib/Check/Checker.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gomlir::sema {

bool Checker::assign(Operand &x, const Type *type, StringRef what) {
  static constexpr Diagnostic<StringRef> untypedNil{
      "use of untyped nil in {0}"};
  static constexpr Diagnostic<Operand, const Type *, StringRef> wrongType{
      "cannot use {0} as {1} value in {2}"};
  static constexpr Diagnostic<Operand, const Type *, StringRef, std::string>
      unimplemented{"cannot use {0} as {1} value in {2}: it does not implement "
                    "the interface {3}"};
  if (!x)
    return false;
  if (isUntyped(x.type)) {
    if (x.isNil() && !type) {
      error(x, untypedNil, what);
      return false;
    }
    bool takesDefault = !type || (isInterface(type) && !x.isNil());
    if (!convertUntyped(x, takesDefault ? defaultType(x.type) : type, what))
      return false;
  }
  if (!type || isAssignable(x.type, type))
    return true;
  if (const auto *interface = type->as<InterfaceType>())
    error(x, unimplemented, x, type, what,
          findShortfall(x.type, interface).str());
  else
    error(x, wrongType, x, type, what);
  return false;
}

/// A variable that comes of an error counts as used.
void Checker::initVar(Var *var, Operand x, StringRef what) {
  bool isValid = assign(x, var->type, what);
  if (!var->type)
    var->type = isValid ? x.type : invalidType();
  var->used |= !isValid || isInvalid(var->type);
}

Operands Checker::checkValues(ExprList values, TypeList targets, Place place) {
  static constexpr Diagnostic<size_t, size_t> mismatch{
      "assignment mismatch: {0} on the left but {1} on the right"};
  Operands operands;
  if (values.size() == targets.size()) {
    for (auto [value, target] : llvm::zip_equal(values, targets)) {
      Operand x = requireValue(requireInstantiated(evaluate(value), target));
      if (values.size() > 1)
        x = requireSingle(x);
      llvm::append_range(operands, spread(x));
    }
  } else if (values.size() == 1) {
    operands =
        spread(requireValue(requireInstantiated(evaluate(values.front()))));
    if (Mode mode = operands.front().mode;
        targets.size() == 2 &&
        (mode == Mode::CommaOk || mode == Mode::MapIndex))
      operands.push_back({.mode = Mode::Value,
                          .type = basic(BasicKind::UntypedBool),
                          .expr = values.front()});
  } else {
    for (const Expr *value : values)
      operands.push_back(evaluate(value));
  }
  if (operands.size() == targets.size())
    return operands;
  if (allValid(operands))
    error(place, mismatch, targets.size(), operands.size());
  return {};
}

void Checker::initVars(llvm::ArrayRef<Var *> vars, ExprList values,
                       Place place) {
  auto targets =
      llvm::map_to_vector<4>(vars, [](const Var *var) { return var->type; });
  Operands operands = checkValues(values, targets, place);
  operands.resize(vars.size());
  for (auto [var, x] : llvm::zip_equal(vars, operands))
    initVar(var, x, "assignment");
}

/// Assigning to a variable is no use of it.
Operand Checker::evaluateAssignee(const Expr *expr) {
  const auto *name = dyn_cast<Ident>(unparen(expr));
  auto *var =
      llvm::dyn_cast_if_present<Var>(name ? lookup(name->name) : nullptr);
  bool wasUsed = var && var->used;
  Operand x = checkExpr(expr);
  if (var)
    var->used = wasUsed;
  return x;
}

const Type *Checker::checkAssignee(const Expr *expr) {
  static constexpr Diagnostic<ExprText> fieldInMap{
      "cannot assign to struct field {0} in map"};
  static constexpr Diagnostic<Operand> unassignable{
      "cannot assign to {0}: it is neither addressable nor a map index "
      "expression"};
  if (const auto *name = dyn_cast<Ident>(unparen(expr));
      name && name->name.isBlank())
    return nullptr;
  Operand x = evaluateAssignee(expr);
  if (x.mode == Mode::Variable || x.mode == Mode::MapIndex)
    return x.type;
  if (const auto *selector = dyn_cast<syntax::SelectorExpr>(expr);
      x && selector && modeOf(selector->operand) == Mode::MapIndex)
    error(x, fieldInMap, expr);
  else
    error(x, unassignable, x);
  return invalidType();
}

void Checker::checkAssign(const syntax::AssignStmt *stmt) {
  auto targets = llvm::map_to_vector<4>(
      stmt->lhs, [&](const Expr *lhs) { return checkAssignee(lhs); });
  Operands operands = checkValues(stmt->rhs, targets, stmt);
  operands.resize(targets.size());
  for (auto [lhs, target, x] : llvm::zip_equal(stmt->lhs, targets, operands)) {
    bool isValid = bool(x);
    assign(x, target, "assignment");
    if (auto *var = llvm::dyn_cast_if_present<Var>(infoOf(unparen(lhs)).object))
      var->used |= !isValid;
  }
}

void Checker::checkDefine(const syntax::AssignStmt *stmt) {
  static constexpr Diagnostic<ExprText> notName{
      "non-name {0} on left side of :="};
  static constexpr Diagnostic<Name> repeated{"{0} repeated on left side of :="};
  static constexpr Diagnostic<Name> notVariable{
      "cannot assign to {0}: it is not a variable"};
  static constexpr Diagnostic<> nothingNew{
      "no new variables on left side of :="};
  llvm::SmallVector<Var *, 4> vars, fresh;
  llvm::SmallDenseSet<Name, 4> names;
  size_t errors = diags.getErrorCount();
  for (const Expr *lhs : stmt->lhs) {
    const auto *name = dyn_cast<Ident>(lhs);
    Object *earlier = name ? env.scope->objects.lookup(name->name) : nullptr;
    Var *var = nullptr;
    if (!name) {
      use(lhs);
      error(lhs, notName, lhs);
    } else if (name->name.isBlank()) {
      var = createObject<Var>(name);
    } else if (!names.insert(name->name).second) {
      error(name, repeated, name->name);
    } else if (!earlier) {
      var = fresh.emplace_back(createObject<Var>(name));
    } else if (var = dyn_cast<Var>(earlier); var) {
      annotate(name).object = var;
    } else {
      error(name, notVariable, name->name);
    }
    vars.push_back(var ? var : context.create<Var>());
  }
  if (fresh.empty() && errors == diags.getErrorCount())
    error(stmt->pos, nothingNew);

  initVars(vars, stmt->rhs, stmt);
  for (auto [lhs, var] : llvm::zip_equal(stmt->lhs, vars))
    record({.mode = Mode::Variable, .type = var->type, .expr = lhs});
  for (Var *var : fresh)
    declareLocal(var);
}

/// `rhs` is null in `x++` and `x--`.
void Checker::checkOpAssign(const Expr *lhs, syntax::BinaryOp op,
                            const Expr *rhs) {
  static constexpr Diagnostic<Operand> notNumber{
      "invalid operation: cannot increment or decrement non-numeric {0}"};
  Operand x = checkExpr(lhs);
  if (rhs)
    x = checkBinary(op, x, checkExpr(rhs), nullptr);
  else if (x && !allBasic(x.type, IsNumeric))
    x = fail(x, notNumber, x);
  if (Mode mode = modeOf(lhs);
      x && mode != Mode::Variable && mode != Mode::MapIndex)
    checkAssignee(lhs);
}

void Checker::checkReturn(const syntax::ReturnStmt *stmt) {
  static constexpr Diagnostic<StringRef> wrongCount{"{0} return values"};
  static constexpr Diagnostic<size_t, const Type *> wanted{
      "have {0}, want {1}"};
  static constexpr Diagnostic<Name> shadowed{
      "result parameter {0} not in scope at return"};
  static constexpr Diagnostic<Name> inner{"inner declaration of {0}"};
  TypeList types = env.function->signature->results;
  ExprList values = stmt->results;
  if (values.empty() &&
      (types.empty() || !env.function->results.front()->name.empty())) {
    for (const Var *result : env.function->results)
      if (const Object *found = lookup(result->name);
          found && found != result && found->pos > result->pos)
        error(stmt, shadowed, result->name)
            .note(found->pos, inner, result->name);
    return;
  }

  Operands operands;
  for (auto [index, value] : llvm::enumerate(values)) {
    Operand x = evaluate(value);
    if (!types.empty())
      x = requireValue(requireInstantiated(
          x, values.size() == types.size() ? types[index] : nullptr));
    llvm::append_range(operands,
                       spread(values.size() > 1 ? requireSingle(x) : x));
  }
  if (operands.size() == types.size()) {
    for (auto [x, type] : llvm::zip_equal(operands, types))
      assign(x, type, "return statement");
  } else if (types.empty() || allValid(operands)) {
    bool isExcess = operands.size() > types.size();
    Place place = isExcess         ? Place(operands[types.size()])
                  : values.empty() ? Place(stmt)
                                   : Place(values.back());
    error(place, wrongCount, isExcess ? "too many" : "not enough")
        .note(Pos(), wanted, operands.size(), context.tupleOf(types));
  }
}

} // namespace gomlir::sema
