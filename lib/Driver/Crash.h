// What is left behind if the compiler crashes: a folder with the program's own
// source, and a script that runs the same command on it.

#ifndef GOMLIR_LIB_DRIVER_CRASH_H
#define GOMLIR_LIB_DRIVER_CRASH_H

#include "lib/Load/Package.h"

namespace gomlir::driver {

/// `arguments` follow the compiler's name.
void writeReproducerOnCrash(llvm::ArrayRef<std::string> arguments);

/// The standard library and the module cache are left out, since a version
/// stands for them.
void addToReproducer(llvm::ArrayRef<const load::Package *> packages);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_CRASH_H
