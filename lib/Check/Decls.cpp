// Resolves declarations on demand, and checks those of constants and variables.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

Environment Checker::environmentOf(PendingDecl &pending) const {
  // A local type is resolved where it stands, so it shares the current state.
  Environment result = env;
  if (pending.object->isPackageLevel) {
    result = {.file = pending.file, .owner = &pending};
    result.recordsReferences = !pending.file->package->isImported;
  }
  result.scope = pending.scope;
  result.isInDeclaration = true;
  return result;
}

void Checker::noteCycle(PendingDecl &pending) {
  auto start = llvm::find(path, &pending);
  if (start != path.end())
    cycles.push_back({{start, path.end()}});
}

bool Checker::hasUsableType(const Object *object) const {
  // Within its own signature a function can only be measured, and for that any
  // function type will do.
  if (const auto *func = dyn_cast<Func>(object);
      func && func->pending->progress == Progress::Underway)
    return !func->decl->receiver && path.back() == func->pending;
  return object->type;
}

void Checker::resolve(const Object *described) {
  PendingDecl &pending = *described->pending;
  Object *object = pending.object;
  if (auto *name = dyn_cast<TypeName>(object))
    return resolveTypeName(name);
  if (pending.progress == Progress::Underway && !hasUsableType(object))
    noteCycle(pending);
  if (pending.progress != Progress::NotStarted)
    return;

  pending.progress = Progress::Underway;
  path.push_back(&pending);
  llvm::SaveAndRestore restore(env, environmentOf(pending));
  if (auto *constant = dyn_cast<Const>(object))
    resolveConst(constant);
  else if (auto *var = dyn_cast<Var>(object))
    resolveVar(var);
  else
    resolveFunc(cast<Func>(object));
  path.pop_back();
  pending.progress = Progress::Done;
}

void Checker::checkInitCount(syntax::List<Ident> names, ExprList values,
                             bool isRepeated) {
  static constexpr Diagnostic<> extra{"extra init expr"};
  static constexpr Diagnostic<Name> missing{"missing init expr for {0}"};
  if (names.size() < values.size())
    error(isRepeated ? names.front() : values[names.size()], extra);
  else if (names.size() > values.size())
    error(names[values.size()], missing, names[values.size()]->name);
}

/// `source` tracks the specification that a bare name in a group repeats.
llvm::SmallVector<Const *>
Checker::createConsts(const syntax::ConstDecl *decl,
                      const syntax::ConstDecl *&source) {
  if (decl->iota == 0 || decl->type || !decl->values.empty())
    source = decl;
  llvm::SmallVector<Const *> constants;
  for (auto [index, name] : llvm::enumerate(decl->names)) {
    PendingDecl &pending =
        createPending(constants.emplace_back(createObject<Const>(name)));
    pending.type = source->type;
    pending.init =
        index < source->values.size() ? source->values[index] : nullptr;
    pending.iota = decl->iota;
    pending.isRepeated = source != decl;
  }
  checkInitCount(decl->names, source->values, source != decl);
  return constants;
}

void Checker::resolveConst(Const *constant) {
  static constexpr Diagnostic<const Type *> badType{
      "invalid constant type {0}"};
  static constexpr Diagnostic<Operand> notConstant{"{0} is not constant"};
  const PendingDecl &pending = *constant->pending;
  llvm::SaveAndRestore iota(env.iota, std::optional(pending.iota));
  llvm::SaveAndRestore errorPos(env.errorPos, Pos());

  const Type *type = pending.type ? checkType(pending.type) : nullptr;
  Operand x;
  if (type && !isBasic(type, IsConstType)) {
    if (!isInvalid(type->underlying()))
      error(pending.type, badType, type);
    type = nullptr;
  } else if (pending.init) {
    if (pending.isRepeated)
      env.errorPos = constant->pos;
    x = checkExpr(pending.init);
    if (x && !x.isConstant())
      x = fail(x, notConstant, x);
    if (x && !type)
      type = x.type;
    if (x && !assign(x, type, "constant declaration"))
      x = {};
  }
  constant->type = type ? type : invalidType();
  constant->value = context.intern(x.value);
}

void Checker::resolveVar(Var *var) {
  PendingDecl &pending = *var->pending;
  llvm::ArrayRef<Var *> vars =
      pending.lhs.empty() ? llvm::ArrayRef(var) : pending.lhs;
  // The first of several variables resolves them all.
  if (var != vars.front())
    return resolve(vars.front());
  if (pending.type) {
    const Type *type = checkVarType(pending.type);
    for (Var *each : vars)
      each->type = type;
    pending.referencesForType = pending.references.size();
  }
  if (pending.init && !(pending.type && isImported()))
    initVars(vars, pending.init, var);
  if (!var->type)
    var->type = invalidType();
}

void Checker::declareLocal(Var *var) {
  declare(var);
  if (env.scope->objects.lookup(var->name) == var)
    env.function->locals.push_back(var);
}

void Checker::checkLocalVars(const syntax::VarDecl *decl) {
  static constexpr Diagnostic<> localEmbed{
      "//go:embed cannot apply to a variable inside a function"};
  for (const syntax::Directive &directive : decl->directives)
    if (directive.verb == "embed")
      error(directive.pos, localEmbed);
  const Type *type = decl->type ? checkVarType(decl->type) : nullptr;
  llvm::SmallVector<Var *> vars;
  for (const Ident *name : decl->names)
    vars.emplace_back(createObject<Var>(name))->type = type;
  if (!decl->values.empty())
    initVars(vars, decl->values, decl->names.front());
  for (Var *var : vars) {
    if (!var->type)
      var->type = invalidType();
    declareLocal(var);
  }
}

void Checker::checkLocalDecls(const syntax::DeclStmt *stmt) {
  const syntax::ConstDecl *source = nullptr;
  for (const syntax::Decl *decl : stmt->decls) {
    if (const auto *vars = dyn_cast<syntax::VarDecl>(decl)) {
      checkLocalVars(vars);
    } else if (const auto *type = dyn_cast<syntax::TypeDecl>(decl)) {
      checkLocalType(type);
    } else if (const auto *consts = dyn_cast<syntax::ConstDecl>(decl)) {
      llvm::SmallVector<Const *> constants = createConsts(consts, source);
      for (Const *constant : constants) {
        resolveConst(constant);
        constant->pending = nullptr;
      }
      for (Const *constant : constants)
        declare(constant);
    }
  }
}

} // namespace gomlir::sema
