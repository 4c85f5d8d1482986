// The conversions between dialects. Each leaves IR of a later stage as it is.

#ifndef GOMLIR_LIB_CONVERSION_PASSES_H
#define GOMLIR_LIB_CONVERSION_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace gomlir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "lib/Conversion/Passes.h.inc"

} // namespace gomlir

#endif // GOMLIR_LIB_CONVERSION_PASSES_H
