// Calls of functions and methods.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

Operand Checker::checkCall(const syntax::CallExpr *call) {
  static constexpr Diagnostic<Operand> notFunction{
      "invalid operation: cannot call non-function {0}"};
  Operand callee = evaluate(call->callee);
  if (callee.mode == Mode::Builtin) {
    Operand result = checkBuiltin(call, builtinOf(call));
    env.numEffects += !result.isConstant();
    return result;
  }
  callee = callee.isType() ? requireInstantiated(callee)
                           : requireSingle(requireValue(callee));
  if (callee.isType())
    return checkConversion(call, callee.type);

  const auto *signature = llvm::dyn_cast_if_present<Signature>(
      callee ? coreType(callee.type) : nullptr);
  if (!signature) {
    use(call->args);
    return fail(call, notFunction, callee);
  }
  ++env.numEffects;
  Operands args = checkArguments(call->args);
  signature = applyArguments(call, callee, signature, args);
  if (!signature)
    return {};
  if (signature->results.empty())
    return {Mode::NoValue, context.tupleOf({})};
  return Operand::ofValue(signature->results.size() == 1
                              ? signature->results.front()
                              : context.tupleOf(signature->results));
}

/// Generic functions among the results are still to be inferred.
Operands Checker::checkArguments(ExprList args) {
  auto checkArgument = [&](const Expr *arg) {
    Operand x = requireValue(evaluate(arg));
    // Before Go 1.21 a partial instance had to do without the parameter's help.
    return env.file->goVersion < 21 && !x.typeArgs.empty()
               ? requireInstantiated(x)
               : x;
  };
  if (args.size() == 1)
    return spread(checkArgument(args.front()));
  Operands operands;
  for (const Expr *arg : args)
    operands.push_back(requireSingle(checkArgument(arg)));
  return operands;
}

/// The type of the parameter that each argument goes to.
std::optional<llvm::SmallVector<const Type *>>
Checker::matchParams(const syntax::CallExpr *call, const Signature *signature,
                     const Operands &args) {
  static constexpr Diagnostic<ExprText> notVariadic{
      "cannot use ... in call to non-variadic {0}"};
  static constexpr Diagnostic<ExprText> dotsOnTuple{
      "cannot use ... with multiple-value {0}"};
  static constexpr Diagnostic<StringRef, ExprText> wrongCount{
      "{0} arguments in call to {1}"};
  static constexpr Diagnostic<size_t, const Type *> wanted{
      "have {0} for a function of type {1}"};
  if (call->hasDots && !signature->variadic) {
    error(call, notVariadic, call->callee);
    return std::nullopt;
  }
  if (call->hasDots && args.size() > call->args.size()) {
    error(call, dotsOnTuple, call->args.front());
    return std::nullopt;
  }

  llvm::SmallVector<const Type *> params(signature->params);
  if (signature->variadic && !call->hasDots) {
    const Type *elem = cast<SliceType>(params.pop_back_val())->elem;
    params.resize(std::max(params.size(), args.size()), elem);
  }
  if (args.size() == params.size())
    return params;
  bool isExcess = args.size() > params.size();
  Place place = isExcess       ? Place(args[params.size()])
                : args.empty() ? Place(call->rparen)
                               : Place(args.back());
  error(place, wrongCount, isExcess ? "too many" : "not enough", call->callee)
      .note(Pos(), wanted, args.size(), signature);
  return std::nullopt;
}

/// Returns the signature, instantiated if need be, or null if it is unknown.
const Signature *Checker::applyArguments(const syntax::CallExpr *call,
                                         Operand callee,
                                         const Signature *signature,
                                         Operands &args) {
  const Signature *fallback = callee.generic ? nullptr : signature;
  if (!allValid(args))
    return fallback;
  auto params = matchParams(call, signature, args);
  if (!params)
    return fallback;
  if (callee.generic ||
      llvm::any_of(args, [](const Operand &arg) { return arg.generic; })) {
    if (!inferFromArguments(call, callee, *params, args))
      return fallback;
    if (!fallback) {
      signature = cast<Signature>(callee.type);
      params = matchParams(call, signature, args);
    }
  }
  if (params)
    for (auto [arg, param] : llvm::zip_equal(args, *params))
      assign(arg, param, "argument");
  return signature;
}

} // namespace gomlir::sema
