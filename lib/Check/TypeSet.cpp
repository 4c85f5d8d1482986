#include "lib/Check/TypeSet.h"

#include "llvm/ADT/STLExtras.h"

namespace gomlir::sema {

bool contains(const Term &outer, const Term &inner) {
  if (outer.tilde)
    return outer.type == inner.type->underlying();
  return outer == inner;
}

bool contains(llvm::ArrayRef<Term> outer, const Term &inner) {
  return llvm::any_of(outer,
                      [&](const Term &term) { return contains(term, inner); });
}

void TermSet::add(const Term &term) {
  if (!restricted || contains(terms, term))
    return;
  llvm::erase_if(terms, [&](const Term &old) { return contains(term, old); });
  terms.push_back(term);
}

void TermSet::unite(const TermSet &other) {
  if (!other.restricted)
    *this = other;
  for (const Term &term : other.terms)
    add(term);
}

void TermSet::intersect(const TermSet &other) {
  if (!other.restricted)
    return;
  if (!restricted) {
    *this = other;
    return;
  }
  TermSet common = empty();
  for (const Term &term : terms)
    if (contains(other.terms, term))
      common.add(term);
  for (const Term &term : other.terms)
    if (contains(terms, term))
      common.add(term);
  *this = common;
}

bool haveSameTerms(const InterfaceType *a, const InterfaceType *b) {
  return a->comparable == b->comparable && a->restricted == b->restricted &&
         std::is_permutation(a->terms.begin(), a->terms.end(), b->terms.begin(),
                             b->terms.end());
}

} // namespace gomlir::sema
