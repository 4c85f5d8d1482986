// The version that bytecode carries for each of our dialects.

#ifndef GOMLIR_LIB_PIPELINE_FORMATVERSION_H
#define GOMLIR_LIB_PIPELINE_FORMATVERSION_H

#include "mlir/IR/DialectRegistry.h"

#include <cstdint>

namespace gomlir {

/// It rises whenever stored IR needs a migration, such as when an op gains or
/// loses an attribute: bytecode stores those by position.
inline constexpr uint64_t formatVersion = 1;

void registerFormatVersion(mlir::DialectRegistry &registry);

} // namespace gomlir

#endif // GOMLIR_LIB_PIPELINE_FORMATVERSION_H
