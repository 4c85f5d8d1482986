// The steps that `gomlir build`, `install` and `run` share.

#ifndef GOMLIR_LIB_DRIVER_BUILD_H
#define GOMLIR_LIB_DRIVER_BUILD_H

#include "lib/Driver/Variants.h"

namespace gomlir::driver {

/// What the arguments of a command name: packages, Go files or a file of IR.
class Build {
public:
  explicit Build(const Session &session)
      : session(session), loader(session.createLoader()), variants(session) {}

  /// `verb` is the go command's name for the job.
  llvm::Error load(llvm::StringRef verb, Arguments arguments);
  /// Records the state of version control, which must precede any output.
  llvm::Error stamp(Arguments arguments);
  Packages getRoots() const { return roots; }
  std::string getName(const load::Package &package) const;

  llvm::Error check();
  /// Compiles what the root imports, and prints the root's IR.
  llvm::Expected<std::string> print(const load::Package &root, Stage stage);
  /// Prints the root and all that it imports as one module.
  llvm::Expected<std::string> printProgram(const load::Package &main,
                                           Stage stage);

  llvm::Error compile();
  /// The text of `-tuning-space`, for roots that were compiled.
  llvm::Expected<std::string> describeTuningSpace();
  /// Links a root that was compiled.
  llvm::Error link(const load::Package &main, llvm::StringRef output);

private:
  llvm::Error loadIR(llvm::StringRef path);

  const Session &session;
  load::Loader loader;
  Variants variants;
  std::vector<const load::Package *> roots;
  std::string firstFile;
  /// Package main, if it comes from a file of IR, and the key of its object.
  std::optional<Compilation> ir;
  cache::Digest irKey{};
  std::vector<std::string> irPackages;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_BUILD_H
