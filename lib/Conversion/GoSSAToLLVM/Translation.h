// What the LLVM dialect cannot say, as attributes that become metadata.

#ifndef GOMLIR_LIB_CONVERSION_GOSSATOLLVM_TRANSLATION_H
#define GOMLIR_LIB_CONVERSION_GOSSATOLLVM_TRANSLATION_H

#include "mlir/IR/DialectRegistry.h"

namespace gomlir::lowering::to_llvm {

/// An `#llvm.constant_range` on an `llvm.load`.
inline constexpr llvm::StringLiteral rangeAttrName = "gossa.range";

/// On an `llvm.mlir.global`, strings by turns: a selector, and a symbol that
/// the global holds only for the sake of that method.
inline constexpr llvm::StringLiteral methodsAttrName = "gossa.methods";

/// On the module: its compile unit, and then the types and local variables that
/// a debugger must know of even if no code is left that has them. A typedef
/// among them completes the one that lacks only its base type.
inline constexpr llvm::StringLiteral retainedAttrName = "gossa.retained";

void registerTranslation(mlir::DialectRegistry &registry);

} // namespace gomlir::lowering::to_llvm

#endif // GOMLIR_LIB_CONVERSION_GOSSATOLLVM_TRANSLATION_H
