#include "dialects/Go/IR/GoOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"

using namespace mlir;
using namespace gomlir::go;

#include "dialects/Go/IR/GoDialect.cpp.inc"

void GoDialect::initialize() {
  registerAttributes();
  registerTypes();
  addOperations<
#define GET_OP_LIST
#include "dialects/Go/IR/GoOps.cpp.inc"
      >();
  registerInterfaces();
}

Operation *GoDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                          Type type, Location loc) {
  if (isa<ZeroAttr>(value))
    return ZeroOp::create(builder, loc, type);
  return ConstantOp::create(builder, loc, type, value);
}
