// The list of what a tuning file can set: a tuning file with, in place of each
// value, the values that are worth trying.

#ifndef GOMLIR_LIB_TUNING_SPACE_H
#define GOMLIR_LIB_TUNING_SPACE_H

#include "lib/Profile/Profile.h"
#include "lib/Tuning/Places.h"

namespace gomlir::tuning {

struct PackageSpace {
  std::string path;
  std::vector<FunctionPlace> functions;
  /// By loop, how many levels from it can be tiled.
  std::map<const LoopPlace *, unsigned> tileDepths;
};

/// With a profile, it lists only places that have samples, and their `share`.
std::string writeSpace(llvm::ArrayRef<PackageSpace> packages,
                       const profile::Profile *profile);

/// Whether `name`, as a traceback shows it, is of a function in this package.
/// Gives the rest of the name.
std::optional<llvm::StringRef> removePackage(llvm::StringRef name,
                                             llvm::StringRef path);

} // namespace gomlir::tuning

#endif // GOMLIR_LIB_TUNING_SPACE_H
