// The gort dialect.

#ifndef GOMLIR_DIALECTS_GORT_IR_GORTOPS_H
#define GOMLIR_DIALECTS_GORT_IR_GORTOPS_H

#include "dialects/GoSSA/IR/GoSSATypes.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace gomlir::gort {

enum class Exits : uint8_t { Returns, ReturnsOrPanics, Panics };

} // namespace gomlir::gort

#include "dialects/GoRT/IR/GoRTDialect.h.inc"
#include "dialects/GoRT/IR/GoRTInterfaces.h.inc"

#define GET_OP_CLASSES
#include "dialects/GoRT/IR/GoRTOps.h.inc"

#endif // GOMLIR_DIALECTS_GORT_IR_GORTOPS_H
