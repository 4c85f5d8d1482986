// The flags for a package's C: from the environment, `#cgo` and pkg-config.

#ifndef GOMLIR_LIB_CGO_FLAGS_H
#define GOMLIR_LIB_CGO_FLAGS_H

#include "lib/Load/Package.h"

namespace gomlir::cgo {

using Words = std::vector<std::string>;

struct Flags {
  Words preprocessor;
  Words c;
  Words cxx;
  Words linker;
};

/// `defaults` stands for CGO_CFLAGS and CGO_CXXFLAGS where they are not set.
llvm::Expected<Flags> collectFlags(const load::Environment &env,
                                   const load::Package &package,
                                   const Words &defaults);

} // namespace gomlir::cgo

#endif // GOMLIR_LIB_CGO_FLAGS_H
