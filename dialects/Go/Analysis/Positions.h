// Where an op is in the Go source.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_POSITIONS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_POSITIONS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace gomlir::go {

/// For an inlined op, the position in the callee. Null if there is none.
inline mlir::FileLineColLoc getPosition(mlir::Operation *op) {
  return op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
}

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_POSITIONS_H
