// The instantiation of generic types and functions.

#include "lib/Check/Checker.h"
#include "lib/Check/Inference.h"
#include "lib/Check/Structure.h"

namespace gomlir::sema {

std::optional<TypeList> Checker::checkTypeArgs(const syntax::IndexExpr *expr,
                                               TypeParamList params,
                                               bool mayOmit) {
  static constexpr Diagnostic<StringRef, ExprText, size_t, size_t> wrongCount{
      "{0} type arguments for {1}: have {2}, want {3}"};
  requireVersion(expr->pos, 18, "instantiation");
  llvm::SmallVector<const Type *> args;
  for (const Expr *arg : expr->indices)
    args.push_back(checkVarType(arg));
  if (llvm::any_of(args, isInvalid))
    return std::nullopt;
  if (args.size() > params.size())
    error(expr->indices[params.size()], wrongCount, "too many", expr->operand,
          args.size(), params.size());
  else if (args.size() < params.size() && !mayOmit)
    error(expr, wrongCount, "not enough", expr->operand, args.size(),
          params.size());
  else
    return context.copy(args);
  return std::nullopt;
}

/// `expr` names the instance. The lists must outlive the checker's work.
void Checker::verifyInstance(const Expr *expr, Substitution substitution,
                             unsigned numImplicit) {
  static constexpr Diagnostic<const Type *, const Type *, std::string>
      unsatisfied{"{0} does not satisfy {1} {2}"};
  later([=, this] {
    const auto *index = dyn_cast<syntax::IndexExpr>(unparen(expr));
    ExprList written = index ? index->indices : ExprList();
    for (size_t i = numImplicit; i < substitution.params.size(); ++i) {
      const TypeParam *param = substitution.params[i];
      const Type *arg = substitution.args[i];
      Place place =
          i - numImplicit < written.size() ? written[i - numImplicit] : expr;
      const auto *constraint = cast<InterfaceType>(
          context.substitute(param->interface(), substitution));
      if (Shortfall shortfall = findShortfall(
              arg, constraint, /*strictly=*/env.file->goVersion < 20)) {
        error(place, unsatisfied, arg,
              context.substitute(param->constraint(), substitution),
              shortfall.str());
        return;
      }
      instances.addArgument(param, arg, place.pos);
    }
  });
}

Operand Checker::instantiateType(const syntax::IndexExpr *expr,
                                 const Operand &generic) {
  static constexpr Diagnostic<ExprText> notGeneric{"{0} is not a generic type"};
  if (!generic || !generic.generic) {
    use(expr->indices);
    return generic ? fail(expr, notGeneric, expr->operand) : Operand();
  }
  const auto *name = cast<TypeName>(generic.generic);
  std::optional<TypeList> own =
      checkTypeArgs(expr, name->ownTypeParams(), /*mayOmit=*/false);
  if (!own)
    return {};
  auto args = llvm::to_vector_of<const Type *>(
      name->typeParams.take_front(name->numImplicitTypeParams));
  llvm::append_range(args, *own);
  Substitution substitution{name->typeParams, context.copy(args)};
  if (PendingDecl *pending = name->pending;
      pending->progress == Progress::Underway &&
      !pending->innerInstance.isValid())
    pending->innerInstance = Place(expr).pos;
  verifyInstance(expr, substitution, name->numImplicitTypeParams);
  return Operand::ofType(context.substitute(name->type, substitution));
}

Operand Checker::applyTypeArgs(const syntax::IndexExpr *expr, Operand generic) {
  TypeParamList params = cast<Func>(generic.generic)->typeParams;
  std::optional<TypeList> args = checkTypeArgs(expr, params, /*mayOmit=*/true);
  if (!args)
    return {};
  generic.expr = expr;
  generic.typeArgs = *args;
  return args->size() < params.size() ? generic
                                      : instantiateFunc(generic, *args);
}

Operand Checker::instantiateFunc(Operand generic, TypeList args) {
  const auto *func = cast<Func>(generic.generic);
  Substitution substitution{func->typeParams, args};
  verifyInstance(generic.expr, substitution, 0);
  Operand instance{.mode = Mode::Value,
                   .type = context.substitute(func->type, substitution),
                   .expr = generic.expr};
  const auto *index = dyn_cast<syntax::IndexExpr>(generic.expr);
  ExprInfo &name = annotate(index ? index->operand : generic.expr);
  name.typeArgs = args;
  name.type = annotate(generic.expr).type = instance.type;
  return instance;
}

/// `target` is the type of the variable that the function is assigned to, if
/// any.
Operand Checker::inferFromTarget(const Operand &generic, const Type *target) {
  static constexpr Diagnostic<ExprText> uninstantiated{
      "cannot use generic function {0} without instantiation"};
  const auto *signature = target ? target->as<Signature>() : nullptr;
  if (!signature && generic.typeArgs.empty())
    return target && isInvalid(target)
               ? Operand()
               : fail(generic, uninstantiated, generic.expr);

  Inference inference(context, env.file->goVersion, Place(generic).pos);
  Substitution renaming = inference.addFunction(generic, /*rename=*/true);
  if (signature) {
    requireVersion(generic, 21, "inferring a function from an assignment");
    inference.addEquation(
        context.substitute(generic.type, renaming),
        {.mode = Mode::Value, .type = signature, .expr = generic.expr});
  }
  auto solution = inference.solve();
  if (const auto *failure = std::get_if<Report>(&solution)) {
    report(failure->pos, failure->message,
           generic.type->hasInvalid || (signature && signature->hasInvalid));
    return {};
  }
  return instantiateFunc(generic, std::get<TypeList>(solution));
}

/// Instantiates whichever of the callee and the arguments are generic.
bool Checker::inferFromArguments(const syntax::CallExpr *call, Operand &callee,
                                 TypeList params, Operands &args) {
  static constexpr Diagnostic<ExprText, std::string> inCall{
      "in call to {0}, {1}"};
  Inference inference(context, env.file->goVersion, call->rparen);
  llvm::SmallVector<Operand *> generics;
  Substitution renaming;
  if (callee.generic) {
    requireVersion(call->pos, 18, "implicit instantiation");
    // In a recursive call the same type parameters are both known and unknown.
    bool isRecursive = env.owner->object == callee.generic;
    renaming = inference.addFunction(callee, isRecursive);
    generics.push_back(&callee);
  }
  bool isConsequence = false;
  for (auto [param, arg] : llvm::zip_equal(params, args)) {
    Operand renamed = arg;
    if (arg.generic) {
      requireVersion(arg, 21, "inferring a function from a parameter");
      renamed.type = context.substitute(
          arg.type, inference.addFunction(arg, /*rename=*/true));
      generics.push_back(&arg);
    }
    isConsequence |= param->hasInvalid || arg.type->hasInvalid;
    inference.addEquation(context.substitute(param, renaming),
                          std::move(renamed));
  }

  auto solution = inference.solve();
  if (const auto *failure = std::get_if<Report>(&solution)) {
    report(failure->pos, inCall(call->callee, failure->message), isConsequence);
    return false;
  }
  TypeList rest = std::get<TypeList>(solution);
  if (!llvm::all_of(rest, [&](const Type *arg) {
        return limits.admitShape(arg, call->pos);
      }))
    return false;
  for (Operand *generic : generics) {
    size_t count = cast<Func>(generic->generic)->typeParams.size();
    *generic = instantiateFunc(*generic, rest.take_front(count));
    rest = rest.drop_front(count);
  }
  return true;
}

} // namespace gomlir::sema
