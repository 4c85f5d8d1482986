// The gort dialect, all of which is generated.

#include "dialects/GoRT/IR/GoRTOps.h"

#include "mlir/IR/Builders.h"

#include "dialects/GoRT/IR/GoRTDialect.cpp.inc"
#include "dialects/GoRT/IR/GoRTInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "dialects/GoRT/IR/GoRTOps.cpp.inc"

void gomlir::gort::GoRTDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "dialects/GoRT/IR/GoRTOps.cpp.inc"
      >();
}
