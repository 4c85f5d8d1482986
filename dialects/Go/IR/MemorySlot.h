// What upstream's `mem2reg` and `sroa` need to know about variables.

#ifndef GOMLIR_DIALECTS_GO_IR_MEMORYSLOT_H
#define GOMLIR_DIALECTS_GO_IR_MEMORYSLOT_H

#include "mlir/IR/MLIRContext.h"

namespace gomlir::go {

void attachMemorySlotModels(mlir::MLIRContext &context);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_MEMORYSLOT_H
