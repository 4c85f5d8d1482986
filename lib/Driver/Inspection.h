// GOSSAFUNC, which has a build write ssa.html.

#ifndef GOMLIR_LIB_DRIVER_INSPECTION_H
#define GOMLIR_LIB_DRIVER_INSPECTION_H

#include "lib/Driver/Builder.h"

namespace gomlir::driver {

/// Writes the page of the function that GOSSAFUNC names, if it is set. That
/// compiles the function's package anew, so what is cached does not matter.
/// `builder` has built all that `roots` import. If there is an `irFile`, it
/// stands for the only root.
llvm::Error inspectFunctions(const Session &session, const Builder &builder,
                             Packages roots, llvm::StringRef irFile = "");

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_INSPECTION_H
