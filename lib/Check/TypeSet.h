// The algebra of the terms in interfaces.

#ifndef GOMLIR_LIB_CHECK_TYPESET_H
#define GOMLIR_LIB_CHECK_TYPESET_H

#include "lib/Check/Types.h"

#include "llvm/ADT/SmallVector.h"

namespace gomlir::sema {

/// Whether every type of `inner` is in `outer`. Terms that overlap at all
/// contain one another one way or the other.
bool contains(const Term &outer, const Term &inner);
bool contains(llvm::ArrayRef<Term> outer, const Term &inner);

/// A union of disjoint terms, or the set of all types.
struct TermSet {
  static TermSet of(const InterfaceType *interface) {
    return {llvm::to_vector<4>(interface->terms), interface->restricted};
  }
  static TermSet empty() { return {{}, true}; }

  void add(const Term &term);
  void unite(const TermSet &other);
  void intersect(const TermSet &other);

  llvm::SmallVector<Term, 4> terms;
  bool restricted = false;
};

/// Whether the interfaces can differ only in their methods.
bool haveSameTerms(const InterfaceType *a, const InterfaceType *b);

/// Whether `predicate` holds for `type` or, for a type parameter, for the type
/// of each term in its set, of which there must be one.
inline bool allTypes(const Type *type,
                     llvm::function_ref<bool(const Type *)> predicate) {
  const auto *param = llvm::dyn_cast<TypeParam>(type);
  if (!param)
    return predicate(type);
  llvm::ArrayRef<Term> terms = param->interface()->terms;
  return !terms.empty() && llvm::all_of(terms, [&](const Term &term) {
    return predicate(term.type);
  });
}

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_TYPESET_H
