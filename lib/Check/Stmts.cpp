// Statements, other than assignments and those with clauses.

#include "lib/Check/Checker.h"

#include "llvm/ADT/TypeSwitch.h"

namespace gomlir::sema {

/// `stmt` is optional.
void Checker::checkStmt(const Stmt *stmt) {
  if (!stmt)
    return;
  llvm::TypeSwitch<const Stmt *>(stmt)
      .Case([&](const syntax::AssignStmt *s) {
        s->isDefine ? checkDefine(s) : checkAssign(s);
      })
      .Case([&](const syntax::ExprStmt *s) { checkExprStmt(s->expr); })
      .Case([&](const syntax::IfStmt *s) { checkIf(s); })
      .Case([&](const syntax::ReturnStmt *s) { checkReturn(s); })
      .Case([&](const syntax::BlockStmt *s) { checkBlock(s->stmts); })
      .Case([&](const syntax::DeclStmt *s) { checkLocalDecls(s); })
      .Case([&](const syntax::OpAssignStmt *s) {
        checkOpAssign(s->lhs, s->op, s->rhs);
      })
      .Case([&](const syntax::IncDecStmt *s) {
        checkOpAssign(s->operand, s->op, nullptr);
      })
      .Case([&](const syntax::ForStmt *s) { checkFor(s); })
      .Case([&](const syntax::RangeStmt *s) { checkRange(s); })
      .Case([&](const syntax::SwitchStmt *s) { checkSwitch(s); })
      .Case([&](const syntax::TypeSwitchStmt *s) { checkTypeSwitch(s); })
      .Case([&](const syntax::SelectStmt *s) { checkSelect(s); })
      .Case([&](const syntax::SendStmt *s) { checkSend(s); })
      .Case([&](const syntax::GoStmt *s) { checkSuspendedCall(s->call, "go"); })
      .Case([&](const syntax::DeferStmt *s) {
        checkSuspendedCall(s->call, "defer");
      })
      .Case([&](const syntax::LabeledStmt *s) { checkStmt(s->stmt); });
}

void Checker::checkStmts(syntax::List<Stmt> stmts) {
  for (const Stmt *stmt : stmts)
    checkStmt(stmt);
}

void Checker::checkBlock(syntax::List<Stmt> stmts) {
  Block block(*this);
  checkStmts(stmts);
}

/// Whether a checked call is worth making for its effects alone.
static bool mayDiscardResult(const syntax::CallExpr *call) {
  const Builtin *builtin = builtinOf(call);
  if (!builtin)
    return modeOf(call->callee) != Mode::TypeExpr;
  return modeOf(call) == Mode::NoValue || builtin->id == BuiltinId::Copy ||
         builtin->id == BuiltinId::Recover;
}

void Checker::checkExprStmt(const Expr *expr) {
  static constexpr Diagnostic<Operand> unused{"{0} is not used"};
  Operand x = requireInstantiated(evaluate(expr));
  const auto *call = dyn_cast<syntax::CallExpr>(unparen(expr));
  const auto *unary = dyn_cast<syntax::UnaryExpr>(unparen(expr));
  if ((call && mayDiscardResult(call)) ||
      (unary && unary->op == syntax::UnaryOp::Recv))
    return;
  if (requireValue(x))
    error(x, unused, x);
}

void Checker::checkSuspendedCall(const Expr *expr, StringRef keyword) {
  static constexpr Diagnostic<StringRef> notCall{
      "expression in {0} must be function call"};
  static constexpr Diagnostic<StringRef, Operand> discards{
      "{0} discards result of {1}"};
  Operand x = evaluate(expr);
  const auto *call = dyn_cast<syntax::CallExpr>(unparen(expr));
  if (!call)
    error(expr, notCall, keyword);
  else if (!mayDiscardResult(call))
    error(x, discards, keyword, x);
}

void Checker::checkSend(const syntax::SendStmt *stmt) {
  Operand chan = checkExpr(stmt->chan);
  Operand value = checkExpr(stmt->value);
  if (const Type *elem = channelElement(chan, ChanDir::Send))
    assign(value, elem, "send");
}

void Checker::checkCondition(const Expr *expr, StringRef keyword) {
  static constexpr Diagnostic<StringRef> notBoolean{
      "non-boolean condition in {0} statement"};
  if (Operand x = checkExpr(expr); x && !allBasic(x.type, IsBoolean))
    error(x, notBoolean, keyword);
}

void Checker::checkIf(const syntax::IfStmt *stmt) {
  std::optional<Block> block;
  if (stmt->init)
    block.emplace(*this);
  checkStmt(stmt->init);
  checkCondition(stmt->condition, "if");
  checkStmt(stmt->thenBlock);
  checkStmt(stmt->elseStmt);
}

/// See hasPerIterationVars.
static void markLoop(const Stmt *loop, FileScope *file) {
  loop->annotation = file->goVersion >= 22 ? file : nullptr;
}

void Checker::checkFor(const syntax::ForStmt *stmt) {
  markLoop(stmt, env.file);
  Block block(*this);
  checkStmt(stmt->init);
  if (stmt->condition)
    checkCondition(stmt->condition, "for");
  checkStmt(stmt->post);
  checkStmt(stmt->body);
}

/// The types of the values that each iteration over `x` gives.
std::optional<llvm::SmallVector<const Type *, 2>>
Checker::rangeTypes(const Operand &x) {
  static constexpr Diagnostic<Operand, StringRef> cannotRange{
      "cannot range over {0}{1}"};
  using Types = llvm::SmallVector<const Type *, 2>;
  auto reject = [&](StringRef reason) {
    error(x, cannotRange, x, reason);
    return std::nullopt;
  };
  const Type *core = x ? coreType(x.type) : nullptr;
  const Type *index = basic(BasicKind::Int);
  if (!core)
    return reject(": its types have no common underlying type");
  if (isBasic(core, IsString))
    return Types{index, basic(BasicKind::Int32)};
  if (isBasic(core, IsInteger)) {
    requireVersion(x, 22, "range over an integer");
    return Types{x.type};
  }
  if (const ArrayType *array = arrayOrPointee(core))
    return Types{index, array->elem};
  if (const auto *slice = dyn_cast<SliceType>(core))
    return Types{index, slice->elem};
  if (const auto *map = dyn_cast<MapType>(core))
    return Types{map->key, map->elem};
  if (const auto *chan = dyn_cast<ChanType>(core))
    return chan->dir == ChanDir::Send ? reject(": it is a send-only channel")
                                      : std::optional(Types{chan->elem});
  const auto *iterator = dyn_cast<Signature>(core);
  if (!iterator)
    return reject("");

  requireVersion(x, 23, "range over a function");
  const auto *yield = iterator->params.size() == 1 && iterator->results.empty()
                          ? llvm::dyn_cast_if_present<Signature>(
                                coreType(iterator->params.front()))
                          : nullptr;
  if (!yield || yield->params.size() > 2 ||
      yield->results != TypeList(basic(BasicKind::Bool)))
    return reject(": it must be a func(yield func(...) bool) that yields at "
                  "most two values");
  return Types(yield->params);
}

void Checker::checkRange(const syntax::RangeStmt *stmt) {
  static constexpr Diagnostic<Operand, size_t> tooMany{
      "too many iteration variables: range over {0} permits {1}"};
  static constexpr Diagnostic<ExprText> notName{"cannot declare {0}"};
  static constexpr Diagnostic<const Type *> notInteger{
      "cannot use iteration variable of type {0}"};
  static constexpr Diagnostic<> nothingNew{
      "no new variables on left side of :="};
  markLoop(stmt, env.file);
  Operand x = checkExpr(stmt->operand);
  auto types = rangeTypes(x);
  if (types && stmt->lhs.size() > types->size())
    error(stmt->lhs[types->size()], tooMany, x, types->size());

  Block block(*this);
  llvm::SmallVector<Var *, 2> vars;
  for (auto [index, lhs] : llvm::enumerate(stmt->lhs)) {
    // An untyped count takes the type of its variable.
    bool isCount = x && index == 0 && isBasic(x.type, IsInteger);
    Operand value;
    if (types && index < types->size())
      value = isCount ? x
                      : Operand{.mode = Mode::Value,
                                .type = (*types)[index],
                                .expr = lhs};
    if (!stmt->isDefine) {
      if (assign(value, checkAssignee(lhs), "range clause") && isCount &&
          !isBasic(value.type, IsInteger))
        error(lhs, notInteger, value.type);
    } else if (const auto *name = dyn_cast<Ident>(lhs)) {
      Var *var = vars.emplace_back(createObject<Var>(name));
      initVar(var, value, "range clause");
      record({.mode = Mode::Variable, .type = var->type, .expr = name});
    } else {
      error(lhs, notName, lhs);
    }
  }
  if (stmt->lhs.empty() && types)
    assign(x, nullptr, "range clause");
  if (!vars.empty() &&
      llvm::all_of(vars, [](const Var *var) { return var->name.isBlank(); }))
    error(stmt->lhs.front(), nothingNew);
  for (Var *var : vars)
    declareLocal(var);
  checkStmt(stmt->body);
}

} // namespace gomlir::sema
