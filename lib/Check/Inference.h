// "Type inference" in the Go specification.

#ifndef GOMLIR_LIB_CHECK_INFERENCE_H
#define GOMLIR_LIB_CHECK_INFERENCE_H

#include "lib/Check/Context.h"
#include "lib/Check/Operand.h"
#include "lib/Support/Diagnostics.h"

#include <variant>

namespace gomlir::sema {

class Unifier;

/// Infers the type arguments of one or more generic functions together.
class Inference {
public:
  /// `pos` is blamed for what is no single argument's fault.
  Inference(Context &context, unsigned goVersion, Pos pos)
      : context(context), goVersion(goVersion), pos(pos) {}

  /// Adds the type parameters of a generic function, under new identities if
  /// `rename` is set. The result takes its types into the equations.
  Substitution addFunction(const Operand &generic, bool rename);
  /// States that `arg` is assigned to a variable of type `param`.
  void addEquation(const Type *param, Operand arg) {
    equations.emplace_back(param, std::move(arg));
  }

  /// Returns the arguments of all the functions, in order, or else the error.
  std::variant<TypeList, Report> solve();

private:
  std::optional<Report> unifyTypedArguments(Unifier &unifier);
  std::optional<Report> unifyConstraints(Unifier &unifier);
  std::optional<Report> unifyConstraint(Unifier &unifier, unsigned index);
  std::optional<Report> applyUntypedArguments(Unifier &unifier);
  const Type *expand(unsigned index, TypeList solutions,
                     llvm::SmallVectorImpl<unsigned> &active);

  Context &context;
  unsigned goVersion;
  Pos pos;
  llvm::SmallVector<const TypeParam *> params;
  /// Parallel to `params`; null where the argument was not written.
  llvm::SmallVector<const Type *> written;
  llvm::SmallVector<std::pair<const Type *, Operand>, 4> equations;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_INFERENCE_H
