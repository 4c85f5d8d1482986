// What a program records of how it was built, for runtime/debug.ReadBuildInfo
// and `go version -m`.

#ifndef GOMLIR_LIB_DRIVER_BUILDINFO_H
#define GOMLIR_LIB_DRIVER_BUILDINFO_H

#include "lib/Driver/Builder.h"

namespace gomlir::driver {

/// The text that package runtime/debug parses, with the marks around it.
std::string getBuildInfo(const Session &session, const load::Package &main,
                         Packages packages);

/// The contents of the section `.go.buildinfo`, as package debug/buildinfo
/// reads it.
std::string encodeBuildInfo(llvm::StringRef goVersion, llvm::StringRef text);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_BUILDINFO_H
