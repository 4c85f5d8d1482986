// Translates a checked package to the go dialect.

#ifndef GOMLIR_LIB_IRGEN_IRGEN_H
#define GOMLIR_LIB_IRGEN_IRGEN_H

#include "lib/Check/Context.h"
#include "lib/Support/Diagnostics.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace gomlir::assembly {
class Unit;
} // namespace gomlir::assembly

namespace gomlir::irgen {

/// What a debugger is told of variables and types.
enum class Description : uint8_t {
  None,
  /// As much as survives optimisation.
  Variables,
  /// Everything: variables stay in memory.
  PinnedVariables,
};

struct Options {
  /// `GOARCH`.
  std::string arch;
  /// Whether `x*y + z` becomes one operation, as gc has it on arm64, riscv64
  /// and from `GOAMD64=v3` on.
  bool fuseMultiplyAdd = false;
  Description description = Description::None;

  /// The files that each `//go:embed` pattern matches, by their slash-separated
  /// paths below `directory`.
  llvm::StringMap<std::vector<std::string>> embedPatterns;
  /// The package's folder.
  std::string directory;
  /// By name, the values that the linker flag `-X` gives to variables.
  llvm::StringMap<std::string> stringValues;
  /// The package's `.s` files, if it has any.
  assembly::Unit *assembly = nullptr;
};

/// Gives a module of structured functions, which is not yet verified, or null
/// after reporting errors. Named types are bound in `mlirContext`, which must
/// not have seen another type of the same name. Symbols begin with the
/// package's path, so a command must have been checked under the path `main`.
mlir::OwningOpRef<mlir::ModuleOp> generate(mlir::MLIRContext &mlirContext,
                                           sema::Context &context,
                                           const sema::Package &package,
                                           const Options &options,
                                           DiagnosticEngine &diags);

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_IRGEN_H
