// What the importers of a package read of it.

#ifndef GOMLIR_LIB_CACHE_EXPORTDATA_H
#define GOMLIR_LIB_CACHE_EXPORTDATA_H

#include "lib/Cache/Digest.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace gomlir::cache {

/// Points into text that it does not own.
struct ExportData {
  /// Importers depend on the two parts separately.
  Digest summaryDigest{};
  Digest interfaceDigest{};
  /// What the optimiser knows of the package's functions.
  llvm::StringRef summary;
  /// One for each source file. Once decoded, each is followed by a NUL byte.
  std::vector<llvm::StringRef> interfaces;

  std::string encode() const;
  /// Fails on bytes that were cut short.
  static std::optional<ExportData> decode(llvm::StringRef bytes);
};

} // namespace gomlir::cache

#endif // GOMLIR_LIB_CACHE_EXPORTDATA_H
