// Declarations of constants, variables and functions.

#include "lib/Check/Branches.h"
#include "lib/Check/Checker.h"
#include "lib/Check/Terminating.h"

#include "llvm/Support/PrettyStackTrace.h"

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

void Checker::resolveFunc(Func *func) {
  static constexpr Diagnostic<> genericWithoutBody{
      "generic function is missing function body"};
  const syntax::FuncDecl *decl = func->decl;
  func->pending->referencesForType = 0;
  // A cycle may look at the signature before it is known.
  func->type = context.signatureOf({}, {});

  Block block(*this);
  func->pending->scope = env.scope;
  if (decl->receiver)
    resolveReceiver(func);
  TypeParamList params = declareTypeParams(decl->typeParams, nullptr);
  if (!decl->receiver)
    func->typeParams = params;
  checkConstraints(decl->typeParams, params);
  func->type = checkSignature(decl->type);
  if (!params.empty() && !decl->body)
    error(func, genericWithoutBody);
}

void Checker::resolveReceiver(Func *func) {
  const Expr *written = func->decl->receiver->type;
  const Expr *baseExpr = unparen(written);
  const auto *star = dyn_cast<syntax::UnaryExpr>(baseExpr);
  bool isPointer = star && star->op == syntax::UnaryOp::Deref;
  if (isPointer)
    baseExpr = unparen(star->operand);

  const Type *base = nullptr;
  if (const auto *index = dyn_cast<syntax::IndexExpr>(baseExpr)) {
    base = resolveGenericReceiver(func, index);
    record({.mode = Mode::TypeExpr,
            .type = isPointer ? context.pointerTo(base) : base,
            .expr = written});
  } else {
    base = checkVarType(written);
    if (const auto *pointer = dyn_cast<PointerType>(base))
      base = pointer->elem;
  }
  func->receiver = dyn_cast<NamedType>(base);
  later([=, this] { checkReceiverBase(baseExpr, base); });
}

const Type *Checker::resolveGenericReceiver(Func *func,
                                            const syntax::IndexExpr *base) {
  static constexpr Diagnostic<ExprText> notGeneric{
      "{0} is not a generic defined type"};
  static constexpr Diagnostic<size_t, size_t> wrongCount{
      "receiver declares {0} type parameters, but its base type has {1}"};
  static constexpr Diagnostic<ExprText> notName{
      "receiver type parameter {0} must be an identifier"};

  requireVersion(base->pos, 18, "instantiation");
  Operand x = checkTypeOperand(base->operand);
  const auto *generic = llvm::dyn_cast_if_present<TypeName>(x.generic);
  if (x && (!generic || generic->isAlias))
    x = fail(x, notGeneric, x.expr);
  else if (x && generic->typeParams.size() != base->indices.size())
    x = fail(x, wrongCount, base->indices.size(), generic->typeParams.size());
  if (x)
    func->typeParams = generic->typeParams;

  for (auto [index, expr] : llvm::enumerate(base->indices)) {
    const auto *ident = dyn_cast<Ident>(expr);
    if (!ident) {
      error(expr, notName, expr);
      continue;
    }
    auto *name = createObject<TypeName>(ident);
    name->type = x ? func->typeParams[index] : invalidType();
    declare(name);
  }
  return x ? x.type : invalidType();
}

void Checker::checkReceiverBase(const Expr *expr, const Type *base) {
  static constexpr Diagnostic<const Type *> notLocal{
      "cannot define new methods on non-local type {0}"};
  static constexpr Diagnostic<const Type *> instance{
      "cannot define new methods on instantiated type {0}"};
  static constexpr Diagnostic<const Type *> notDefined{
      "invalid receiver type {0}"};
  static constexpr Diagnostic<const Type *> indirect{
      "invalid receiver type {0} (pointer or interface type)"};
  const auto *named = dyn_cast<NamedType>(base);
  if (isa<BasicType>(base) ||
      (named && named->decl->package != env.file->package))
    error(expr, notLocal, base);
  else if (!named)
    error(expr, notDefined, base);
  else if (named->isInstance())
    error(expr, instance, base);
  else if (base->as<PointerType>() || isInterface(base) ||
           isBasicKind(base, BasicKind::UnsafePointer))
    error(expr, indirect, base);
}

void Checker::checkBody(const Func *func) {
  resolve(func);
  PendingDecl &pending = *func->pending;
  if (std::exchange(pending.isBodyChecked, true))
    return;
  llvm::SaveAndRestore restore(env,
                               Environment{.file = pending.file,
                                           .scope = std::move(pending.scope),
                                           .owner = &pending,
                                           .typeParams = func->typeParams});
  const std::string name = "in function " + func->name.str().str();
  llvm::PrettyStackTraceString trace(name.c_str());
  const syntax::FuncDecl *decl = func->decl;
  checkFuncBody(decl->receiver, decl->type, func->signature(), decl->body);
}

Var *Checker::declareParam(const syntax::Field *field, const Type *type) {
  Var *var =
      field->name ? createObject<Var>(field->name) : context.create<Var>();
  var->package = env.file->package;
  var->pos = field->name ? field->name->pos : field->pos;
  var->type = type;
  field->annotation = var;
  declare(var);
  return var;
}

/// Returns the results.
llvm::SmallVector<Var *, 2> Checker::declareParams(const syntax::FuncType *type,
                                                   const Signature *signature) {
  for (auto [field, param] : llvm::zip(type->params, signature->params))
    declareParam(field, param);
  llvm::SmallVector<Var *, 2> results;
  for (auto [field, result] : llvm::zip(type->results, signature->results))
    results.push_back(declareParam(field, result));
  return results;
}

/// The current block becomes the function's. `receiver` and `body` are
/// optional.
void Checker::checkFuncBody(const syntax::Field *receiver,
                            const syntax::FuncType *type,
                            const Signature *signature,
                            const syntax::BlockStmt *body) {
  static constexpr Diagnostic<> missingReturn{"missing return"};
  static constexpr Diagnostic<Name> unused{"declared and not used: {0}"};
  if (receiver) {
    const Type *receiverType = typeOf(receiver->type);
    declareParam(receiver, receiverType ? receiverType : invalidType());
  }
  FunctionState state{signature, declareParams(type, signature)};
  if (!body)
    return;

  llvm::SaveAndRestore function(env.function, &state);
  llvm::SaveAndRestore effects(env.numEffects);
  resolveBranches(body, diags);
  checkStmts(body->stmts);
  if (!signature->results.empty() && !isTerminating(body))
    error(body->rbrace, missingReturn);
  for (const Var *var : state.locals)
    if (!var->used)
      error(var, unused, var->name);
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
