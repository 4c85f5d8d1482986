// The targets, where the conversions tell them apart.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_ARCH_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_ARCH_H

#include "mlir/IR/BuiltinOps.h"

#include <cstdint>

namespace gomlir::lowering {

enum class Arch : uint8_t { AMD64, ARM64, RISCV64 };

/// The target that the module's `go.arch` names; x86-64 without one.
llvm::FailureOr<Arch> getArch(mlir::ModuleOp module);

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_ARCH_H
