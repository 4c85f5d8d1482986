// What must be known of a function's body before any of it is translated.

#ifndef GOMLIR_LIB_IRGEN_CAPTURES_H
#define GOMLIR_LIB_IRGEN_CAPTURES_H

#include "lib/Check/Info.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

#include <map>

namespace gomlir::irgen {

/// Describes the body of a function, of a function literal, or of a
/// range-over-func loop, which becomes a function too.
struct BodyFacts {
  /// The variables of enclosing bodies that this one or one inside it uses.
  llvm::SmallSetVector<const sema::Var *, 4> captured;
  /// Whether a `defer` in it belongs to its function.
  bool defers = false;
};

struct VariableFacts {
  bool isAddressTaken = false;
  bool isCaptured = false;
  /// Whether it may be assigned to after something has captured it.
  bool changes = false;

  /// The numbers of bodies and of loops around the declaration.
  unsigned bodyDepth = 0;
  unsigned loopDepth = 0;
};

/// The facts hold for every instance of generic code.
class Captures {
public:
  /// Takes a function declaration or a package-level initialiser.
  void analyze(const syntax::Node *root);

  const BodyFacts &of(const syntax::BlockStmt *body) const {
    return bodies.at(body);
  }
  VariableFacts of(const sema::Var *var) const { return variables.lookup(var); }
  bool isGotoTarget(const syntax::Stmt *stmt) const {
    return gotoTargets.contains(stmt);
  }

private:
  class Walker;

  llvm::DenseSet<const syntax::Node *> analyzed;
  std::map<const syntax::BlockStmt *, BodyFacts> bodies;
  llvm::DenseMap<const sema::Var *, VariableFacts> variables;
  llvm::DenseSet<const syntax::Stmt *> gotoTargets;
};

/// The variable that `expr` declares, or null if it does something else.
const sema::Var *declaredVar(const syntax::Expr *expr);

bool isBlank(const syntax::Expr *expr);

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_CAPTURES_H
