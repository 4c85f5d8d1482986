// Runs cgo with the session's flags, at most once for a package.

#ifndef GOMLIR_LIB_DRIVER_CGO_H
#define GOMLIR_LIB_DRIVER_CGO_H

#include "lib/Cgo/Translation.h"

#include <map>
#include <mutex>

namespace gomlir::driver {

class Session;

class CgoTranslations {
public:
  /// Any thread may call this. The result lasts as long as the session.
  llvm::Expected<const cgo::Translation &> get(const Session &session,
                                               const load::Package &package);

private:
  struct Entry {
    std::mutex mutex;
    std::optional<cgo::Translation> translation;
  };

  std::mutex mutex;
  /// By the files that import "C", which the variants of a package share.
  std::map<std::vector<std::string>, Entry> entries;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_CGO_H
