// The generated parts of the gossa dialect.

#include "dialects/GoSSA/IR/GoSSAOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "dialects/GoSSA/IR/GoSSADialect.cpp.inc"
#include "dialects/GoSSA/IR/GoSSAEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "dialects/GoSSA/IR/GoSSAAttributes.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/GoSSA/IR/GoSSATypes.cpp.inc"

static mlir::ParseResult parseVisibility(mlir::OpAsmParser &parser,
                                         mlir::StringAttr &visibility) {
  llvm::StringRef keyword;
  if (succeeded(parser.parseOptionalKeyword(&keyword, {"private", "nested"})))
    visibility = parser.getBuilder().getStringAttr(keyword);
  return mlir::success();
}

static void printVisibility(mlir::OpAsmPrinter &printer, mlir::Operation *,
                            mlir::StringAttr visibility) {
  if (visibility && visibility != "public")
    printer << ' ' << visibility.getValue();
}

#define GET_OP_CLASSES
#include "dialects/GoSSA/IR/GoSSAOps.cpp.inc"

void gomlir::gossa::GoSSADialect::initialize() {
  addAttributes<RelocationAttr>();
  addTypes<PtrType>();
  addOperations<
#define GET_OP_LIST
#include "dialects/GoSSA/IR/GoSSAOps.cpp.inc"
      >();
}
