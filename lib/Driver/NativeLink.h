// What the link of a program takes besides Go: the C of its packages, their
// `.syso` files, and the C compiler as its driver.

#ifndef GOMLIR_LIB_DRIVER_NATIVELINK_H
#define GOMLIR_LIB_DRIVER_NATIVELINK_H

#include "lib/Driver/Builder.h"

namespace gomlir::driver {

class PackageObjects;

struct NativeLink {
  /// `objects` may be null.
  static llvm::Expected<NativeLink> collect(const Session &session,
                                            Packages packages,
                                            const PackageObjects *objects);

  /// As in `link::LinkJob`.
  std::vector<std::string> foreignInputs;
  std::vector<std::string> compiler;
  std::vector<std::string> flags;
  /// For -flto.
  std::vector<cache::Digest> units;
  /// Stands for all of that, but for the libraries that the flags name.
  cache::Digest identity{};
  /// Whether there are none that can change.
  bool isRepeatable = true;
};

/// Writes the header of a library beside it, if package main exports anything.
llvm::Error writeHeader(const Session &session, const load::Package &main,
                        llvm::StringRef library);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_NATIVELINK_H
