// Asks the go command which packages and files there are.

#ifndef GOMLIR_LIB_LOAD_GOLIST_H
#define GOMLIR_LIB_LOAD_GOLIST_H

#include "lib/Cache/Cache.h"
#include "lib/Load/Environment.h"
#include "lib/Load/Package.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/MapVector.h"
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

/// What `go list -deps` printed. A package is decoded only when asked for.
class Listing {
public:
  explicit Listing(std::unique_ptr<llvm::MemoryBuffer> output);

  /// Runs `go list -deps` with further `arguments`: flags, then patterns.
  static llvm::Expected<Listing> query(const Environment &env,
                                       llvm::ArrayRef<std::string> arguments);

  /// Lists the standard library with `flags`. The answer is cached, on the
  /// ground that a release of Go does not change under its go command.
  /// `goroot` may be empty where no go.mod can choose another release.
  static llvm::Expected<Listing>
  queryStandard(const Environment &env, const cache::Cache &cache,
                llvm::ArrayRef<std::string> flags, llvm::StringRef goroot);

  /// Each after its imports.
  auto getIds() const { return llvm::make_first_range(objects); }
  bool contains(llvm::StringRef id) const { return objects.contains(id); }
  llvm::Expected<ListedPackage> decode(llvm::StringRef id) const;

private:
  std::unique_ptr<llvm::MemoryBuffer> text;
  llvm::MapVector<llvm::StringRef, llvm::StringRef> objects;
};

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_GOLIST_H
