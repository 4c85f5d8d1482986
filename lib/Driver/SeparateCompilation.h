// Compiles a package apart from those that it imports, and outside the cache.

#ifndef GOMLIR_LIB_DRIVER_SEPARATECOMPILATION_H
#define GOMLIR_LIB_DRIVER_SEPARATECOMPILATION_H

#include "lib/Driver/PackageObjects.h"

namespace gomlir::driver {

/// It does one of `check` and `emit`, once.
class SeparateCompilation {
public:
  SeparateCompilation(const Session &session, const Session &library,
                      const PackageObjects &objects,
                      const load::Package &package, bool isPartial)
      : session(session), library(library), objects(objects), package(package),
        frontend(package, {.isPartial = isPartial},
                 [this](const load::Package &import) { return read(import); }),
        builder(library) {}

  llvm::Error check();
  llvm::Expected<std::string> emit(codegen::OutputKind kind);

private:
  llvm::Expected<SourceTexts> read(const load::Package &import);
  llvm::Expected<PackageRecord::CPart> compileC();
  PackageRecord makeRecord(llvm::StringRef summary, PackageRecord::CPart c);

  const Session &session;
  const Session &library;
  const PackageObjects &objects;
  const load::Package &package;
  Frontend frontend;
  Builder builder;
  /// The paths of what was read, each with whether it was the summary.
  std::set<std::pair<std::string, bool>> uses;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_SEPARATECOMPILATION_H
