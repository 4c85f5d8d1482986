// What `compile` and `link` share: GCC's way with flags, and linking objects.

#ifndef GOMLIR_LIB_DRIVER_LINKCOMMAND_H
#define GOMLIR_LIB_DRIVER_LINKCOMMAND_H

#include "lib/Driver/PackageObjects.h"

namespace gomlir::driver {

struct LinkInputs {
  /// Objects, archives and shared libraries.
  std::vector<std::string> files;
  /// `-L` and `-l`.
  std::vector<std::string> folders;
  std::vector<std::string> libraries;
  /// What `-Wl,` passes on.
  std::vector<std::string> linkerFlags;
};

/// Adds the compiler's flags, `-I` and those for linking.
void addGccFlags(FlagSet &flags, Session &session, LinkInputs &inputs);

/// Applies GOMLIRFLAGS and then flags that may stand anywhere, and that may be
/// joined to their values as in `-lm`. Gives the other arguments.
llvm::Expected<std::vector<std::string>>
parseGccArguments(const FlagSet &flags, const Session &session,
                  LinkInputs &inputs, Arguments arguments);

/// Adds the Go packages among the inputs to `objects`, and gives the arguments
/// by which the linker hears of the rest.
llvm::Expected<std::vector<std::string>> readInputs(const LinkInputs &inputs,
                                                    PackageObjects &objects);

/// Links the program whose package main is among `objects`.
llvm::Error linkObjects(const Session &session, PackageObjects &objects,
                        llvm::ArrayRef<std::string> linkerArguments,
                        llvm::StringRef output);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_LINKCOMMAND_H
