// Our attributes of LLVM IR that the conversions write and later stages read.

#ifndef GOMLIR_LIB_SUPPORT_LLVMATTRIBUTES_H
#define GOMLIR_LIB_SUPPORT_LLVMATTRIBUTES_H

#include "llvm/ADT/StringRef.h"

namespace gomlir {

/// On a function that must not be preempted.
inline constexpr llvm::StringLiteral noSplitAttribute = "go-nosplit";
/// On a call through an interface. Selectors are described in docs/abi.md.
inline constexpr llvm::StringLiteral selectorAttribute = "go-selector";

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_LLVMATTRIBUTES_H
