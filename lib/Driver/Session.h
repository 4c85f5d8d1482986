// What one command's flags and environment say, and what follows from them.

#ifndef GOMLIR_DRIVER_SESSION_H
#define GOMLIR_DRIVER_SESSION_H

#include "lib/Cache/Cache.h"
#include "lib/CodeGen/CodeGen.h"
#include "lib/Driver/Flags.h"
#include "lib/Driver/PassFlags.h"
#include "lib/Load/Load.h"
#include "lib/Support/Diagnostics.h"

#include "llvm/ADT/StringMap.h"

#include <string>

namespace gomlir::driver {

struct BuildOptions {
  codegen::Options codegen;
  load::LoadOptions load;
  PassFlags passes;
  DiagnosticStyle style;
  /// The packages that `-gcflags=-m` is for, if any. Empty means those that the
  /// command line names.
  std::optional<std::string> explainedPattern;
  bool usesLTO = false;
  bool ignoreCache = false;
  bool printPackages = false;
  bool trimPaths = false;
  bool stripSymbols = false;
  bool stripDebugInfo = false;
  /// By package and then variable, what `-X` sets.
  llvm::StringMap<llvm::StringMap<std::string>> stringValues;
};

class Session {
public:
  /// Reads the environment.
  static llvm::Expected<Session> create();

  /// Adds the flags that `compile` shares with the other commands.
  void addCompilerFlags(FlagSet &flags);
  /// Adds those, and the go command's build flags.
  void addBuildFlags(FlagSet &flags);
  /// Applies GOFLAGS and GOMLIRFLAGS.
  llvm::Error applyDefaults(const FlagSet &flags) const;

  /// Whether to say what the optimisers make of the package.
  bool explains(const load::Package &package) const;

  load::Loader createLoader() const;
  /// Starts the key of something that the compiler produces.
  cache::Hasher startKey() const;
  /// Starts the key of an object that is made from LLVM IR. It outlasts changes
  /// to the rest of the compiler.
  cache::Hasher startObjectKey() const;

  load::Environment env;
  codegen::Target target;
  cache::Cache cache;
  /// Changes whenever the compiler does.
  std::string compilerId;
  BuildOptions options;
};

} // namespace gomlir::driver

#endif // GOMLIR_DRIVER_SESSION_H
