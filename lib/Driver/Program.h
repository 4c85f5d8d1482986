// Links and runs programs.

#ifndef GOMLIR_LIB_DRIVER_PROGRAM_H
#define GOMLIR_LIB_DRIVER_PROGRAM_H

#include "lib/Driver/Builder.h"

namespace gomlir::driver {

class PackageObjects;

/// A command whose packages are in the cache.
struct Program {
  const load::PackageGraph &graph;
  const Builder &builder;
  const load::Package &main;
  /// Names the object of package main.
  cache::Digest mainKey;
  /// If that object is the whole program, the packages that it holds.
  llvm::ArrayRef<std::string> heldPackages;
  /// The packages that were compiled separately, if any.
  const PackageObjects *objects = nullptr;
};

/// Writes the program to `output`, unless that holds it already.
llvm::Error linkProgram(const Session &session, const Program &program,
                        llvm::StringRef output);

/// What the go command calls the program of a package with this import path.
std::string getProgramName(llvm::StringRef importPath);

/// The words that start a program of the target: those of `-exec`, else an
/// emulator where one is needed and installed.
std::vector<std::string> getLauncher(const Session &session,
                                     llvm::StringRef execFlag);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_PROGRAM_H
