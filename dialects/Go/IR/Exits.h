// Where the exits of structured control flow lead.

#ifndef GOMLIR_DIALECTS_GO_IR_EXITS_H
#define GOMLIR_DIALECTS_GO_IR_EXITS_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

/// The label by which `go.break` leaves an op, or null if it cannot.
mlir::StringAttr breakLabel(mlir::Operation *op);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_EXITS_H
