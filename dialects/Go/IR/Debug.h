// How passes keep `go.debug` true, and keep it from mattering.

#ifndef GOMLIR_DIALECTS_GO_IR_DEBUG_H
#define GOMLIR_DIALECTS_GO_IR_DEBUG_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

/// The uses of a value by the program itself.
inline auto realUses(mlir::Value value) {
  return llvm::make_filter_range(value.getUses(), [](mlir::OpOperand &use) {
    return !mlir::isa<DebugOp>(use.getOwner());
  });
}

/// The one real use of a value; null if there are none or several.
mlir::OpOperand *soleUse(mlir::Value value);

/// Says that what `op` is about holds `value`, which may be null.
DebugOp describeValue(mlir::OpBuilder &builder, DebugOp op, mlir::Value value);

/// Says of one field what `op` says of a struct. `operand` is the field's value
/// or its address, as `op`'s is the struct's.
DebugOp describeField(mlir::OpBuilder &builder, DebugOp op, unsigned index,
                      mlir::Value operand);

/// Makes a debugger do without a value, which is about to go.
void forgetValue(mlir::Value value);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_DEBUG_H
