// Asks the go command which packages and files there are.

#ifndef GOMLIR_LOAD_GOLIST_H
#define GOMLIR_LOAD_GOLIST_H

#include "lib/Load/Environment.h"
#include "lib/Load/Package.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gomlir::load {

/// A package as `go list` describes it.
struct ListedPackage {
  /// Without its imports.
  Package package;
  /// The id of each import, by the path as written.
  std::map<std::string, std::string> importIds;
  /// A pattern matches it.
  bool isRoot = false;
  /// GOROOT, for a standard package.
  std::string root;
};

/// Runs `go list -deps` with further `arguments`: flags, then patterns.
llvm::Expected<std::vector<ListedPackage>>
runGoList(const Environment &env, llvm::ArrayRef<std::string> arguments);

} // namespace gomlir::load

#endif // GOMLIR_LOAD_GOLIST_H
