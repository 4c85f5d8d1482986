// Takes kernels back to the gossa dialect. Between these steps the IR is not
// valid: the operands of affine ops may be any values.

#ifndef GOMLIR_LIB_SCHEDULE_LOWER_H
#define GOMLIR_LIB_SCHEDULE_LOWER_H

#include "lib/Schedule/Steps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

namespace gomlir::schedule {

/// Replaces all kernels of a module, and their calls.
llvm::LogicalResult lowerKernels(mlir::ModuleOp module);

/// Computes the number of a loop's iterations, before it.
mlir::Value emitTrips(mlir::OpBuilder &builder, Loop loop);

/// Computes the address of an access to a view. `operands` stand for those of
/// its subscripts.
mlir::Value emitAddress(mlir::OpBuilder &builder, mlir::Operation *access,
                        mlir::ValueRange operands);

/// For the ops of the LLVM dialect, which alone can load and store vectors.
mlir::Value castToLLVM(mlir::OpBuilder &builder, mlir::Value pointer);

/// Copies the code around marked loops, so that in one copy their counts are
/// constant. The other, for the tiles at the edges, loses the marks.
void separateFullTiles(mlir::func::FuncOp kernel);

/// Carries out the mark of `unroll` or `vectorize`.
void widen(Loop loop);

/// Moves a loop that has no more affine accesses to a kernel of its own, which
/// the runtime calls for parts of the range. Gives that kernel.
mlir::func::FuncOp outlineParallel(Loop loop, mlir::SymbolTable &symbols);

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_LOWER_H
