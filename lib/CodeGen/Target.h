#ifndef GOMLIR_LIB_CODEGEN_TARGET_H
#define GOMLIR_LIB_CODEGEN_TARGET_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <string>

namespace gomlir::codegen {

/// The processor that code is generated for.
struct Target {
  llvm::Triple triple;
  std::string cpu;
  std::string features;
  /// Whether the code may be loaded anywhere, as part of a shared library too.
  bool isPositionIndependent = false;

  /// Describes `goarch` at `level`, which is the value of GOAMD64, GOARM64 or
  /// GORISCV64, or empty for the baseline.
  static llvm::Expected<Target> get(llvm::StringRef goarch,
                                    llvm::StringRef level = "");

  /// Adds what a processor can do. `name` is LLVM's, or `native`.
  llvm::Error selectProcessor(llvm::StringRef name);

  /// The size of a vector register, or else of a scalar one.
  unsigned getVectorBits() const;
};

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_TARGET_H
