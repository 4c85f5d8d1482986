// The object that is made at link time: see "Symbols" in docs/abi.md.

#ifndef GOMLIR_LIB_DRIVER_STARTUP_H
#define GOMLIR_LIB_DRIVER_STARTUP_H

#include "lib/CodeGen/Target.h"

#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace gomlir::driver {

struct Startup {
  /// The paths of the packages, in the order of their initialisation.
  std::vector<std::string> packages;
  /// Go strings, by symbol.
  std::map<std::string, std::string> strings;
  /// The section `.go.buildinfo`, which repeats two of them.
  std::string buildInfo;
  /// The Python that gdb is to run, if the program is built for it.
  std::string debuggerScript;
};

llvm::Expected<std::string> emitStartupObject(const Startup &startup,
                                              const codegen::Target &target);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_STARTUP_H
