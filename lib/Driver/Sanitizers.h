// The flags that choose a sanitizer.

#ifndef GOMLIR_LIB_DRIVER_SANITIZERS_H
#define GOMLIR_LIB_DRIVER_SANITIZERS_H

#include "lib/Driver/Session.h"

namespace gomlir::driver {

void addSanitizerFlags(Session &session, FlagSet &flags);

/// These are empty if there is none.
llvm::StringRef getBuildTag(codegen::Sanitizer sanitizer);
std::vector<std::string> getCompilerFlags(codegen::Sanitizer sanitizer);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_SANITIZERS_H
