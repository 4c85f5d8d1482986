// The settings that come from outside the command line.

#ifndef GOMLIR_LIB_LOAD_ENVIRONMENT_H
#define GOMLIR_LIB_LOAD_ENVIRONMENT_H

#include "lib/Support/Process.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gomlir::load {

/// N of the one release, go1.N, whose standard library the runtime fits.
inline constexpr unsigned supportedGoVersion = 26;

enum class CLanguage : uint8_t { C, Cxx };

class Environment {
public:
  /// Fails if GOOS or GOARCH names something that is not supported.
  static llvm::Expected<Environment> read();

  /// A setting of the go command, from the environment or from `go env -w`.
  std::string get(const char *name) const;

  /// `amd64`, `arm64` or `riscv64`.
  llvm::StringRef getArch() const { return arch; }
  void setArch(llvm::StringRef name) { arch = name; }
  /// GOAMD64 or its like, as the architecture calls for.
  std::string getArchLevel() const;
  /// The installed `lib/gomlir`, which holds the runtime.
  llvm::StringRef getLibraryFolder() const { return libraryFolder; }

  /// Whether packages may import "C". They may not, until `detectCgo` has
  /// applied the go command's rule.
  bool usesCgo() const { return isCgoEnabled; }
  void detectCgo();
  void disableCgo() { isCgoEnabled = false; }
  /// The first words of a command: CC or CXX, or else clang for the target.
  std::vector<std::string> getCCompiler(CLanguage language) const;
  /// `CC=...` or `CXX=...`, which names that command to Go's tools.
  std::string getCCompilerSetting(CLanguage language) const;

  /// Has the go command work in this module, whatever the current folder is.
  void useModule(llvm::StringRef folder) { moduleFolder = folder; }

  /// Whether a go.mod or go.work has a say in what the go command does here.
  bool isInModule() const;
  static llvm::Expected<std::string> findGo();
  /// Runs the go command for this target, and returns what it printed. What it
  /// writes to standard error is passed on.
  llvm::Expected<std::string>
  runGo(llvm::ArrayRef<std::string> arguments) const;
  /// The same, but returns that too.
  llvm::Expected<ToolOutput>
  captureGo(llvm::ArrayRef<std::string> arguments) const;

private:
  llvm::StringMap<std::string> savedSettings;
  std::string arch;
  std::string libraryFolder;
  std::string moduleFolder;
  bool isCgoEnabled = false;
};

/// The GOARCH of the machine that this runs on.
llvm::StringRef getHostArch();

/// N of a version such as `go1.N.2` or `1.N`, or 0.
unsigned parseGoVersion(llvm::StringRef version);

/// Fails unless `version` is a release of the supported Go.
llvm::Error checkGoVersion(llvm::StringRef version);

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_ENVIRONMENT_H
