// The files that `-overlay` puts in the place of others.

#ifndef GOMLIR_LIB_LOAD_OVERLAY_H
#define GOMLIR_LIB_LOAD_OVERLAY_H

#include "lib/Load/Package.h"

namespace gomlir::load {

class Overlay {
public:
  /// Reads the JSON that `go help build` describes.
  static llvm::Expected<Overlay> read(llvm::StringRef path);

  bool contains(llvm::StringRef file) const;
  /// Sets the package's replacements, or its error if a file that is not plain
  /// Go is replaced.
  void apply(Package &package) const;

  /// Absolute, and empty if there is no overlay.
  std::string path;

private:
  llvm::StringMap<std::string> replacements;
};

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_OVERLAY_H
