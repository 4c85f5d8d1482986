// Attributes through which a profile or a tuning file steers `go-inline`.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_INLINEADVICE_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_INLINEADVICE_H

#include "llvm/ADT/StringRef.h"

namespace gomlir::go {

/// On a call that is frequent, and on the callee of such a call.
inline constexpr llvm::StringLiteral hotAttrName = "go.hot";
/// On a function: the budget for the calls in it, in place of the pass's.
inline constexpr llvm::StringLiteral inlineBudgetAttrName = "go.inline_budget";
/// On a function that is worth inlining whatever it costs.
inline constexpr llvm::StringLiteral alwaysInlineAttrName = "go.always_inline";

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_INLINEADVICE_H
