// Checks the concurrency of one package. It stops at the go dialect.

#ifndef GOMLIR_LIB_DRIVER_VETPACKAGE_H
#define GOMLIR_LIB_DRIVER_VETPACKAGE_H

#include "lib/Driver/Session.h"

#include <string>
#include <vector>

namespace gomlir::driver {

struct VetMessage {
  /// `file:line:col`.
  std::string position;
  std::string text;
};

struct VetReport : VetMessage {
  std::vector<VetMessage> notes;
};

/// Fails with a FormattedError if the package does not compile.
llvm::Expected<std::vector<VetReport>> vetPackage(const Session &session,
                                                  const load::Package &package,
                                                  unsigned effort);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_VETPACKAGE_H
