#include "dialects/Go/Transforms/EscapeUnsafe.h"

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Values.h"

namespace gomlir::go {

void escapeUnsafePointers(mlir::ModuleOp module) {
  module.walk([](ConvertOp op) {
    if (!getAs<PointerType>(op.getValue().getType()) ||
        !getAs<UnsafePointerType>(op.getType()))
      return;
    mlir::OpBuilder builder(op);
    KeepAliveOp::create(builder, op.getLoc(), op.getValue(), /*escapes=*/true);
  });
}

} // namespace gomlir::go
