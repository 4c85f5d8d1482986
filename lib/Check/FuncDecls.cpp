// Declarations of functions and methods, and the blocks of their bodies.

#include "lib/Check/Branches.h"
#include "lib/Check/Checker.h"
#include "lib/Check/Terminating.h"

#include "llvm/Support/PrettyStackTrace.h"

namespace gomlir::sema {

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

} // namespace gomlir::sema
