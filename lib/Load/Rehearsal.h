// What only the go command's builds know, and `go list` does not tell: the
// module that `PACKAGE@VERSION` means, and the state of version control. With
// `-n` a build does nothing, but prints each program's build information.

#ifndef GOMLIR_LIB_LOAD_REHEARSAL_H
#define GOMLIR_LIB_LOAD_REHEARSAL_H

#include "lib/Load/Package.h"

namespace gomlir::load {

struct RehearsedProgram {
  std::string importPath;
  std::string modulePath;
  VersionStamp stamp;
};

/// Runs `go VERB -n ARGUMENTS`.
llvm::Expected<std::vector<RehearsedProgram>>
rehearse(const Environment &env, llvm::StringRef verb,
         llvm::ArrayRef<std::string> arguments);

/// Whether `folder` is in a working copy of a kind that the go command knows.
bool isUnderVersionControl(llvm::StringRef folder);

/// Writes a go.mod that requires the module of `program` and nothing else. It
/// gives the dependencies and the GODEBUG that `go install` would use.
llvm::Error writeModuleFor(const Environment &env,
                           const RehearsedProgram &program,
                           llvm::StringRef path);

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_REHEARSAL_H
