#ifndef GOMLIR_LIB_DRIVER_TUNINGSPACE_H
#define GOMLIR_LIB_DRIVER_TUNINGSPACE_H

#include "lib/Driver/Variants.h"

namespace gomlir::driver {

/// The text of `-tuning-space`, for packages that were built.
llvm::Expected<std::string> describeTuningSpace(const Variant &variant);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_TUNINGSPACE_H
