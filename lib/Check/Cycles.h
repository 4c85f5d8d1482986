// Declarations that depend on themselves.

#ifndef GOMLIR_LIB_CHECK_CYCLES_H
#define GOMLIR_LIB_CHECK_CYCLES_H

#include "lib/Check/Scope.h"
#include "lib/Support/Diagnostics.h"

namespace gomlir::sema {

struct Cycle {
  /// Each refers to the next, and the last to the first.
  llvm::SmallVector<PendingDecl *> members;
  /// An interface literal refers to itself. That is a limit of implementations
  /// and not of the language, so errors of the language come first.
  bool isAnonymous = false;
};

/// Adds the steps of `cycle` to an error about its first member.
void explainCycle(Report &report, const Cycle &cycle);

/// Reports the cycles of references that mix types with values. Resolving on
/// demand can get round some of them, but gc refuses them all.
void reportDeclarationCycles(const Package &package, DiagnosticEngine &diags);

/// Reports those of `cycles` that no other error accounts for.
void reportRemainingCycles(llvm::ArrayRef<Cycle> cycles,
                           DiagnosticEngine &diags);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_CYCLES_H
