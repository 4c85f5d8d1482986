#include "lib/Check/Unifier.h"

#include "lib/Check/Lookup.h"
#include "lib/Check/Structure.h"
#include "lib/Check/TypeSet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/SaveAndRestore.h"

using llvm::isa;

namespace gomlir::sema {

/// Solutions may refer to themselves, so unification need not end.
static constexpr unsigned maxDepth = 100;

Unifier::Unifier(TypeParamList params, TypeList known, bool matchMethods)
    : params(params),
      leaders(llvm::to_vector(llvm::seq<unsigned>(params.size()))),
      solutions(known), matchMethods(matchMethods) {}

llvm::SmallVector<const Type *> Unifier::allSolutions() {
  llvm::SmallVector<const Type *> all;
  for (unsigned leader : leaders)
    all.push_back(solutions[leader]);
  return all;
}

int Unifier::indexOf(const Type *type) const {
  const auto *found = llvm::find(params, type);
  return found == params.end() ? -1 : int(found - params.begin());
}

bool Unifier::unify(const Type *x, const Type *y, Matching matching) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  return x == y || (depth <= maxDepth && unifyDistinct(x, y, matching));
}

bool Unifier::join(unsigned x, unsigned y, Matching matching) {
  if (solution(x) && solution(y))
    return unify(solution(x), solution(y), matching);
  if (solution(x))
    std::swap(x, y);
  unsigned from = leaders[x], to = leaders[y];
  llvm::replace(leaders, from, to);
  return true;
}

bool Unifier::bind(unsigned index, const Type *type, Matching matching) {
  const Type *known = solution(index);
  if (!known) {
    solution(index) = type;
    return true;
  }
  if (!unify(known, type, matching))
    return false;

  // Choosing between two different interfaces, or between an interface and
  // another type, would make the result depend on the order of the arguments.
  const auto *a = known->as<InterfaceType>(), *b = type->as<InterfaceType>();
  if (a && b && isa<NamedType>(known) && isa<NamedType>(type))
    return known == type;
  if ((a || b) && (!a || !b || a->methods.size() != b->methods.size()))
    return false;

  // For the same reason a defined type or a directed channel always wins.
  const auto *chan = type->as<ChanType>();
  if (matching != Matching::Exact && !isa<NamedType>(known) &&
      (isa<NamedType>(type) || (chan && chan->dir != ChanDir::Both)))
    solution(index) = type;
  return true;
}

bool Unifier::unifyMethods(const InterfaceType *interface, const Type *type) {
  return llvm::all_of(interface->methods, [&](const InterfaceMethod &method) {
    Member member = lookupMember(type, method.name);
    return member.isMethod() && !member.needsAddress() &&
           unify(method.signature, member.type, Matching::Exact);
  });
}

bool Unifier::unifyDistinct(const Type *x, const Type *y, Matching matching) {
  int xIndex = indexOf(x), yIndex = indexOf(y);
  if (xIndex >= 0 && yIndex >= 0)
    return join(xIndex, yIndex, matching);
  if (xIndex >= 0 || yIndex >= 0)
    return xIndex >= 0 ? bind(xIndex, y, matching) : bind(yIndex, x, matching);

  bool exact = matching == Matching::Exact;
  if (!exact) {
    // A defined type meets a type literal through its underlying type. So it
    // does a basic type, which may be the core type of a constraint.
    if (isa<NamedType>(x))
      std::swap(x, y);
    if (isa<NamedType>(y) && !isa<NamedType, TypeParam>(x) &&
        !(matchMethods && isInterface(x)))
      y = y->underlying();
    if (x == y)
      return true;
  }

  const auto *a = x->as<InterfaceType>(), *b = y->as<InterfaceType>();
  if (!exact && matchMethods && (a || b)) {
    if (a && b && !haveSameTerms(a, b))
      return false;
    if (!a || (b && b->methods.size() < a->methods.size()))
      return unifyMethods(b, x);
    return unifyMethods(a, y);
  }

  // A type parameter of the caller stands for its core type.
  if (isa<TypeParam>(y))
    std::swap(x, y);
  if (isa<TypeParam>(x)) {
    const Type *core = coreType(x);
    return core && unify(core, y, Matching::Assignable);
  }

  Matching inner = matching == Matching::Assignable && !isa<NamedType>(x)
                       ? Matching::Exact
                       : matching;
  if (isa<InterfaceType>(x))
    inner = Matching::Exact;
  return matchStructure(
      x, y, exact ? MatchAll : IgnoreChanDir,
      [&](const Type *p, const Type *q) { return unify(p, q, inner); });
}

} // namespace gomlir::sema
