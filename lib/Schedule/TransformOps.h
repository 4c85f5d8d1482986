// A step that is refused is a definite failure. One that no longer matches the
// source is a silenceable failure, whose diagnostic is a warning.

#ifndef GOMLIR_LIB_SCHEDULE_TRANSFORMOPS_H
#define GOMLIR_LIB_SCHEDULE_TRANSFORMOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
// With assertions, this header calls functions that a release of MLIR lacks.
#pragma push_macro("NDEBUG")
#define NDEBUG
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#pragma pop_macro("NDEBUG")
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#define GET_OP_CLASSES
#include "lib/Schedule/TransformOps.h.inc"

#endif // GOMLIR_LIB_SCHEDULE_TRANSFORMOPS_H
