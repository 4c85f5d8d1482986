#include "lib/Check/Inference.h"

#include "lib/Check/Relations.h"
#include "lib/Check/Structure.h"
#include "lib/Check/Unifier.h"
#include "lib/Syntax/Printer.h"
#include "lib/Syntax/Walk.h"

namespace gomlir::sema {

using Matching = Unifier::Matching;

Substitution Inference::addFunction(const Operand &generic, bool rename) {
  TypeParamList own = llvm::cast<Func>(generic.generic)->typeParams;
  size_t first = params.size();
  for (const TypeParam *param : own)
    params.push_back(rename ? context.createTypeParam(param->name) : param);
  llvm::append_range(written, generic.typeArgs);
  written.resize(params.size());
  if (!rename)
    return {};

  TypeParamList fresh = TypeParamList(params).drop_front(first);
  Substitution renaming{own,
                        context.copy(llvm::to_vector_of<const Type *>(fresh))};
  for (auto [from, to] : llvm::zip_equal(own, fresh))
    to->bound = context.substitute(from->constraint(), renaming);
  return renaming;
}

std::optional<Report> Inference::unifyTypedArguments(Unifier &unifier) {
  static constexpr Diagnostic<const Type *, syntax::ExprText, const Type *>
      mismatch{"type {0} of {1} does not match {2}"};
  for (auto &[param, arg] : equations) {
    param = context.substitute(param, {params, written});
    if (isUntyped(arg.type) ||
        (!mentionsAny(param, params) && !mentionsAny(arg.type, params)))
      continue;
    if (!unifier.unify(param, arg.type, Matching::Assignable))
      return Report{getStartPos(arg.expr),
                    mismatch(arg.type, arg.expr,
                             context.substitute(
                                 param, {params, unifier.allSolutions()}))};
  }
  return std::nullopt;
}

std::optional<Report> Inference::unifyConstraint(Unifier &unifier,
                                                 unsigned index) {
  static constexpr Diagnostic<Name, const Type *, const Type *> unsatisfied{
      "{0} (type {1}) does not satisfy {2}"};
  const TypeParam *param = params[index];
  const InterfaceType *constraint = param->interface();
  const Type *known = unifier.solution(index);
  bool isSingle = constraint->terms.size() == 1;
  if (!known) {
    if (isSingle && !constraint->terms.front().tilde)
      unifier.solution(index) = constraint->terms.front().type;
    return std::nullopt;
  }
  const Type *core =
      isSingle ? constraint->terms.front().type : coreType(param);
  // A type such as *T shows its methods only once T is filled in.
  if ((core && !unifier.unify(known, core, Matching::Loose)) ||
      (!mentionsAny(known, params) && !unifier.unifyMethods(constraint, known)))
    return Report{pos, unsatisfied(param->name, known, param->constraint())};
  return std::nullopt;
}

/// Each solution may unlock another, so this repeats until none is new.
std::optional<Report> Inference::unifyConstraints(Unifier &unifier) {
  while (true) {
    auto unknown = llvm::count(unifier.allSolutions(), nullptr);
    for (unsigned index = 0; index < params.size(); ++index)
      if (std::optional<Report> failure = unifyConstraint(unifier, index))
        return failure;
    if (unknown == llvm::count(unifier.allSolutions(), nullptr))
      return std::nullopt;
  }
}

/// Untyped constants decide only what nothing else has.
std::optional<Report> Inference::applyUntypedArguments(Unifier &unifier) {
  static constexpr Diagnostic<const Type *, const Type *, Name> mismatch{
      "mismatched types {0} and {1} (cannot infer {2})"};
  llvm::SmallVector<const Type *> kinds(params.size());
  for (const auto &[param, arg] : equations) {
    size_t index = llvm::find(params, param) - params.begin();
    if (index == params.size() || !isUntyped(arg.type) || arg.isNil() ||
        unifier.solution(index))
      continue;
    const Type *common =
        kinds[index] ? commonUntyped(kinds[index], arg.type) : arg.type;
    if (!common)
      return Report{getStartPos(arg.expr),
                    mismatch(kinds[index], arg.type, params[index]->name)};
    kinds[index] = common;
  }
  for (auto [index, kind] : llvm::enumerate(kinds))
    if (kind)
      unifier.solution(index) = defaultType(kind);
  return std::nullopt;
}

/// A solution with the solutions that it mentions filled in, or null if one is
/// missing or mentions itself.
const Type *Inference::expand(unsigned index, TypeList solutions,
                              llvm::SmallVectorImpl<unsigned> &active) {
  const Type *solution = solutions[index];
  if (!solution || llvm::is_contained(active, index))
    return nullptr;
  if (!solution->hasTypeParams)
    return solution;
  active.push_back(index);
  llvm::SmallVector<const Type *> args(params.size());
  for (auto [other, param] : llvm::enumerate(params)) {
    if (!mentionsAny(solution, param))
      continue;
    args[other] = expand(other, solutions, active);
    if (!args[other])
      return nullptr;
  }
  active.pop_back();
  return context.substitute(solution, {params, args});
}

std::variant<TypeList, Report> Inference::solve() {
  static constexpr Diagnostic<Name> unknown{"cannot infer {0}"};
  Unifier unifier(params, written, /*matchMethods=*/goVersion >= 21);
  for (auto step :
       {&Inference::unifyTypedArguments, &Inference::unifyConstraints,
        &Inference::applyUntypedArguments})
    if (std::optional<Report> failure = (this->*step)(unifier))
      return *failure;

  llvm::SmallVector<const Type *> solutions = unifier.allSolutions(), args;
  for (auto [index, param] : llvm::enumerate(params)) {
    llvm::SmallVector<unsigned> active;
    if (!args.emplace_back(expand(index, solutions, active)))
      return Report{pos, unknown(param->name)};
  }
  return context.copy(args);
}

} // namespace gomlir::sema
