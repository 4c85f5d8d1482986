// Limits of the implementation: those that Go programs know from gc, and those
// that keep a short source from taking exponential time. docs/frontend.md lists
// them.

#ifndef GOMLIR_LIB_CHECK_LIMITS_H
#define GOMLIR_LIB_CHECK_LIMITS_H

#include "lib/Check/Context.h"
#include "lib/Support/Diagnostics.h"

#include "llvm/ADT/DenseSet.h"

namespace gomlir::sema {

/// What refuses something has reported why.
class Limits {
public:
  Limits(Context &context, DiagnosticEngine &diags)
      : context(context), diags(diags) {}

  /// Reports the types and variables of a well-typed package that are too
  /// large, and the values that `print` cannot show.
  void checkPackage(const Package &package);

  /// Whether the type is small enough to be spelled.
  bool admitShape(const Type *type, Pos pos);
  /// Whether the underlying type of an instance may be worked out.
  bool admitExpansion(const NamedType *instance);

  /// Whether an instance of a function whose body was checked may be
  /// translated. That cannot stop half way, so this expands all of its types.
  bool admitInstance(const Func *func, TypeList typeArgs);
  /// The same for a type without type parameters.
  bool admitType(const Type *type, Pos pos);

private:
  bool spend(uint64_t parts, const Object *generic);
  /// Gives the number of nodes.
  uint64_t expandTypesIn(const syntax::Node *root, Substitution substitution);
  void expand(const Type *type, Pos pos);
  bool checkSize(const Type *type, Pos pos);

  Context &context;
  DiagnosticEngine &diags;
  llvm::DenseSet<const Type *> expanded;
  uint64_t spent = 0;
  /// False while a function is translated, when no type may turn out invalid.
  bool mayRefuse = true;
  bool hasRefused = false;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_LIMITS_H
