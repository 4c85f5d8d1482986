// What the flags that the go command hands to gc's compiler, assembler and
// linker mean to gomlir.

#ifndef GOMLIR_LIB_DRIVER_TOOLFLAGS_H
#define GOMLIR_LIB_DRIVER_TOOLFLAGS_H

#include "lib/Load/Package.h"

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace gomlir::driver {

/// One use of `-gcflags`.
struct CompilerFlags {
  static llvm::Expected<CompilerFlags> parse(llvm::StringRef text);

  /// `file` as `-trimpath` rewrites it.
  std::string rewritePath(llvm::StringRef file) const;

  /// As written.
  std::string text;
  /// The packages that they are for. Empty means those that the command line
  /// names.
  std::string pattern;
  /// `-m`.
  bool explains = false;
  /// `-N` or `-l`.
  bool isUnoptimized = false;
  /// As in `PREFIX;PREFIX=>OTHER`.
  std::string pathRewrites;
};

/// The last use of `-ldflags`.
struct LinkerFlags {
  static llvm::Expected<LinkerFlags> parse(llvm::StringRef text);

  /// As written.
  std::string text;
  bool stripSymbols = false;
  bool stripDebugInfo = false;
  /// By package and then variable, what `-X` sets.
  llvm::StringMap<llvm::StringMap<std::string>> stringValues;
  /// `-linkmode`: `auto`, `internal` or `external`.
  std::string mode = "auto";
  /// The words of `-extldflags`.
  std::vector<std::string> externalFlags;
};

/// Fails unless the value of `-asmflags` makes no difference to the code.
llvm::Error checkAssemblerFlags(llvm::StringRef text);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_TOOLFLAGS_H
