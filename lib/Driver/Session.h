// What one command's flags and environment say, and what follows from them.

#ifndef GOMLIR_LIB_DRIVER_SESSION_H
#define GOMLIR_LIB_DRIVER_SESSION_H

#include "lib/Cache/Cache.h"
#include "lib/CodeGen/CodeGen.h"
#include "lib/Driver/Cgo.h"
#include "lib/Driver/Flags.h"
#include "lib/Driver/Guidance.h"
#include "lib/Driver/PassFlags.h"
#include "lib/Driver/ToolFlags.h"
#include "lib/Link/Linker.h"
#include "lib/Load/Load.h"
#include "lib/Support/Diagnostics.h"

#include <string>

namespace gomlir::driver {

struct BuildOptions {
  codegen::Options codegen;
  load::LoadOptions load;
  PassFlags passes;
  GuidanceFlags guidance;
  DiagnosticStyle style;
  /// For each package the last that matches it counts.
  std::vector<CompilerFlags> compilerFlags;
  LinkerFlags linkerFlags;
  /// Files and flags for the linker, as a C compiler would take them.
  std::vector<std::string> linkInputs;
  /// `-march`.
  std::string processor;
  /// `-buildvcs`: `true`, `false` or `auto`.
  std::string vcsMode = "auto";
  link::BuildMode mode = link::BuildMode::Exe;
  /// Whether DWARF has more than lines and inlined calls.
  bool describesVariables = false;
  /// `-Os` and `-Ofast`.
  bool favorsSize = false;
  bool reordersFloats = false;
  bool usesLTO = false;
  bool ignoreCache = false;
  bool printPackages = false;
  bool printsCommands = false;
  bool isDryRun = false;
  bool trimPaths = false;
};

class Session {
public:
  /// Reads the environment.
  static llvm::Expected<Session> create();

  /// Adds the flags that `compile` shares with the other commands.
  void addCompilerFlags(FlagSet &flags);
  /// Adds those, and the go command's build flags.
  void addBuildFlags(FlagSet &flags);
  /// Adds `-buildmode`, which is one of those.
  void addBuildModeFlag(FlagSet &flags);
  /// For a command that needs a program.
  llvm::Error refuseLibrary(const FlagSet &flags) const;
  /// Applies GOFLAGS and GOMLIRFLAGS.
  llvm::Error applyDefaults(const FlagSet &flags) const;

  const CompilerFlags &getCompilerFlags(const load::Package &package) const;
  codegen::Options getCodeGenOptions(const load::Package &package) const;
  /// The same, but for `-gcflags`, by a package's path.
  codegen::Options getTunedOptions(llvm::StringRef path) const;
  bool reordersFloatsIn(const load::Package &package) const {
    return options.reordersFloats && package.isRoot && !package.isStandard;
  }

  load::Loader createLoader() const;
  /// Starts the key of something that the compiler produces.
  cache::Hasher startKey(const codegen::Options &codegen) const;
  /// Starts the key of an object that is made from LLVM IR. It outlasts changes
  /// to the rest of the compiler.
  cache::Hasher startObjectKey(const codegen::Options &codegen) const;

  load::Environment env;
  codegen::Target target;
  cache::Cache cache;
  /// Changes whenever the compiler does.
  std::string compilerId;
  BuildOptions options;
  std::shared_ptr<CgoTranslations> cgo = std::make_shared<CgoTranslations>();
  /// Empty, except in the session of a `Variant`.
  std::shared_ptr<const Guidance> guidance = std::make_shared<Guidance>();

private:
  llvm::Error selectTarget(llvm::StringRef triple);
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_SESSION_H
