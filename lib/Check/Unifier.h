// "Type unification" in the Go specification.

#ifndef GOMLIR_LIB_CHECK_UNIFIER_H
#define GOMLIR_LIB_CHECK_UNIFIER_H

#include "lib/Check/Types.h"

#include "llvm/ADT/SmallVector.h"

namespace gomlir::sema {

/// Solves equations between types for some type parameters, the bound ones.
class Unifier {
public:
  enum class Matching : uint8_t {
    Exact,
    /// Loose at the top level, and exact within.
    Assignable,
    Loose,
  };

  /// `known` has an argument or null for each of `params`. From Go 1.21, an
  /// interface unifies loosely with a type that has its methods.
  Unifier(TypeParamList params, TypeList known, bool matchMethods);

  bool unify(const Type *x, const Type *y, Matching matching);
  /// Requires `type` to have the methods of `interface`, and unifies them.
  bool unifyMethods(const InterfaceType *interface, const Type *type);

  /// What the parameter at `index` stands for so far, or null.
  const Type *&solution(unsigned index) { return solutions[leaders[index]]; }
  llvm::SmallVector<const Type *> allSolutions();

private:
  /// The position of `type` among the bound parameters, or -1.
  int indexOf(const Type *type) const;
  bool unifyDistinct(const Type *x, const Type *y, Matching matching);
  bool join(unsigned x, unsigned y, Matching matching);
  bool bind(unsigned index, const Type *type, Matching matching);

  TypeParamList params;
  /// Joined parameters have one leader, which holds their solution.
  llvm::SmallVector<unsigned> leaders;
  llvm::SmallVector<const Type *> solutions;
  bool matchMethods;
  unsigned depth = 0;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_UNIFIER_H
