// The flags that change the pipeline of passes, or watch it.

#ifndef GOMLIR_LIB_DRIVER_PASSFLAGS_H
#define GOMLIR_LIB_DRIVER_PASSFLAGS_H

#include "lib/Driver/Flags.h"
#include "lib/Load/Package.h"
#include "lib/Pipeline/Stage.h"

#include <string>
#include <vector>

namespace gomlir::driver {

/// `pattern` is `all`, `std`, or an import path or a relative folder, which
/// `/...` may follow.
bool matchesPattern(llvm::StringRef pattern, const load::Package &package);

class PassFlags {
public:
  void addTo(FlagSet &flags);

  /// Whether `custom` is meant for the package.
  bool selects(const load::Package &package) const;

  /// For the package's key in the cache: all that decides what `custom` does.
  llvm::StringRef getIdentity(const load::Package &package) const {
    return selects(package) ? llvm::StringRef(identity) : "";
  }

  CustomPasses custom;
  bool printsTiming = false;
  /// Where to write reproducers, if anywhere.
  std::string reproducerFolder;

private:
  llvm::Error loadPlugin(llvm::StringRef path);
  llvm::Error add(Stage stage, llvm::StringRef pipeline);
  llvm::Error disable(llvm::StringRef list);
  void identify(llvm::StringRef kind, llvm::StringRef contents);

  std::vector<std::string> patterns;
  std::string identity;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_PASSFLAGS_H
