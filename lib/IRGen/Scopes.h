// Where in the source each local variable can be named, for a debugger.

#ifndef GOMLIR_LIB_IRGEN_SCOPES_H
#define GOMLIR_LIB_IRGEN_SCOPES_H

#include "lib/Check/Info.h"

#include "llvm/ADT/DenseMap.h"

namespace gomlir::irgen {

/// Both ends belong to it.
struct Extent {
  Pos first;
  Pos last;
};

/// See "Declarations and scope" in the specification.
class VariableScopes {
public:
  /// Adds the variables that are declared within `root`.
  void analyze(const syntax::Node *root) { visit(root, Pos()); }

  /// Nothing for a parameter or a result.
  std::optional<Extent> of(const sema::Var *var) const;

private:
  /// `end` is that of the innermost block.
  void visit(const syntax::Node *node, Pos end);
  template <typename Names>
  void declare(const Names &names, Pos first, Pos last);

  llvm::DenseMap<const sema::Var *, Extent> extents;
};

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_SCOPES_H
