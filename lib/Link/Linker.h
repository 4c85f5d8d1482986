// Links programs and libraries with lld.

#ifndef GOMLIR_LIB_LINK_LINKER_H
#define GOMLIR_LIB_LINK_LINKER_H

#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <optional>
#include <string>
#include <vector>

namespace gomlir::link {

/// As the go command's `-buildmode` has them.
enum class BuildMode : uint8_t { Exe, Pie, CArchive, CShared };

std::optional<BuildMode> parseBuildMode(llvm::StringRef name);
llvm::StringRef getName(BuildMode mode);

inline bool isLibrary(BuildMode mode) {
  return mode == BuildMode::CArchive || mode == BuildMode::CShared;
}

struct LinkJob {
  llvm::Triple triple;
  BuildMode mode = BuildMode::Exe;
  /// Objects, and archives that are linked whole.
  std::vector<std::string> inputs;
  /// The same, of C. They stay members of their own in a `CArchive`.
  std::vector<std::string> foreignInputs;
  /// Archives that are searched.
  std::vector<std::string> libraries;
  /// If this is empty, the program is static, over the target's glibc and
  /// libgcc. Otherwise this C compiler drives the link, and takes `flags`.
  std::vector<std::string> compiler;
  std::vector<std::string> flags;
  /// Functions to lay out together, before the others. They need not exist.
  std::vector<std::string> hotSymbols;
  /// Whether to add the library that writes the counts of LLVM's counters.
  bool writesCounts = false;
  /// In hexadecimal.
  std::string buildId;
  bool stripSymbols = false;
  bool stripDebugInfo = false;
  std::string output;
};

/// An earlier output stays whole unless the link succeeds.
llvm::Error linkProgram(LinkJob job);

} // namespace gomlir::link

#endif // GOMLIR_LIB_LINK_LINKER_H
