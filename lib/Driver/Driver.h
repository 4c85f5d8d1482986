#ifndef GOMLIR_LIB_DRIVER_DRIVER_H
#define GOMLIR_LIB_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace gomlir::driver {

/// Runs the command that `arguments` name, and returns its exit status.
int runDriver(llvm::ArrayRef<std::string> arguments);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_DRIVER_H
