// Inline assembly that tests for a rare case, and deals with it out of line.

#ifndef GOMLIR_LIB_CODEGEN_SLOWPATH_H
#define GOMLIR_LIB_CODEGEN_SLOWPATH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace gomlir::codegen {

/// The pieces, in one target's assembly language.
struct SlowPath {
  std::string test;
  /// Branches, which lack only their label.
  llvm::StringRef ifNeeded;
  llvm::StringRef ifNotNeeded;
  /// Goes on at the label `2`.
  std::string body;

  /// `isNear` says that a conditional branch reaches the end of the function.
  std::string assemble(bool isNear) const {
    if (!isNear)
      return llvm::formatv("{0}\n\t{1}2f\n\t{2}\n2:", test, ifNotNeeded, body);
    return llvm::formatv(
        "{0}\n\t{1}1f\n\t.subsection 1\n1:\t{2}\n\t.subsection 0\n2:", test,
        ifNeeded, body);
  }
};

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_SLOWPATH_H
