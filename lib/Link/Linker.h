// Links static programs with lld, over the target's glibc and libgcc.

#ifndef GOMLIR_LINK_LINKER_H
#define GOMLIR_LINK_LINKER_H

#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <string>
#include <vector>

namespace gomlir::link {

struct LinkJob {
  llvm::Triple triple;
  /// Objects, and archives that are linked whole.
  std::vector<std::string> inputs;
  /// Archives that are searched.
  std::vector<std::string> libraries;
  /// In hexadecimal.
  std::string buildId;
  bool stripSymbols = false;
  bool stripDebugInfo = false;
  std::string output;
};

/// An earlier output stays whole unless the link succeeds.
llvm::Error linkProgram(const LinkJob &job);

} // namespace gomlir::link

#endif // GOMLIR_LINK_LINKER_H
