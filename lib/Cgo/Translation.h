// Turns a package that imports "C" into plain Go files and an archive of C's
// objects. docs/cgo.md has the design.

#ifndef GOMLIR_LIB_CGO_TRANSLATION_H
#define GOMLIR_LIB_CGO_TRANSLATION_H

#include "lib/Cache/Cache.h"
#include "lib/Cgo/Flags.h"
#include "lib/CodeGen/Target.h"

#include <optional>

namespace gomlir::cgo {

struct Options {
  const load::Environment &env;
  const cache::Cache &cache;
  const codegen::Target &target;
  /// Changes whenever gomlir does.
  llvm::StringRef compilerId;
  /// As for `collectFlags`.
  Words defaultFlags;
  /// For every file, whatever the environment says.
  Words requiredFlags;
  /// What positions call the package's folder.
  std::string folderName;
  /// See DirectCalls.h.
  bool findsDirectCalls = false;
  bool ignoresCache = false;
  /// Fail rather than run cgo.
  bool needsCache = false;
  unsigned threads = 1;
};

struct Translation {
  /// For `_cgo_gotypes.go`, and then for each file that imports "C".
  std::vector<std::string> goTexts;
  /// Declares the exported functions for C. Empty if there are none.
  std::string header;
  Words exports;
  Words linkerFlags;
  /// The keys of the archive in the cache, and of the unit of direct calls.
  cache::Digest objects{};
  std::optional<cache::Digest> unit;
  /// What the C compiler has warned of, unless the translation was cached.
  std::string warnings;
};

llvm::Expected<Translation> translate(const load::Package &package,
                                      const Options &options);

} // namespace gomlir::cgo

#endif // GOMLIR_LIB_CGO_TRANSLATION_H
