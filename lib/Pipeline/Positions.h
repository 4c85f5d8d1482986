// How positions show in the text of IR.

#ifndef GOMLIR_LIB_PIPELINE_POSITIONS_H
#define GOMLIR_LIB_PIPELINE_POSITIONS_H

#include "mlir/IR/DialectRegistry.h"

namespace gomlir {

/// Names the alias of a position after it: `#main_12_3` for `main.go:12:3`.
void registerPositionAliases(mlir::DialectRegistry &registry);

/// Changes the default of `--mlir-print-debuginfo`, for the whole process.
/// Positions are part of a program's meaning: `runtime.Caller` gives them.
void printPositionsByDefault();

} // namespace gomlir

#endif // GOMLIR_LIB_PIPELINE_POSITIONS_H
