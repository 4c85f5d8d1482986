#include "dialects/Go/IR/Inlining.h"
#include "dialects/Go/IR/MemorySlot.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace gomlir::go;

#include "dialects/Go/IR/GoDialect.cpp.inc"

namespace {
struct Loop : LoopLikeOpInterface::ExternalModel<Loop, ForOp> {
  SmallVector<Region *> getLoopRegions(Operation *op) const {
    return llvm::to_vector(llvm::make_pointer_range(op->getRegions()));
  }
};
} // namespace

void GoDialect::initialize() {
  registerAttributes();
  registerTypes();
  addOperations<
#define GET_OP_LIST
#include "dialects/Go/IR/GoOps.cpp.inc"
      >();
  addInlinerInterface(*this);
  attachMemorySlotModels(*getContext());
  ForOp::attachInterface<Loop>(*getContext());
}

static LogicalResult verifyDebugTypes(Operation *op, Attribute value) {
  auto list = dyn_cast<ArrayAttr>(value);
  if (!isa<ModuleOp>(op) || !list ||
      !llvm::all_of(list, llvm::IsaPred<TypeAttr>))
    return emitError(op->getLoc()) << GoDialect::debugTypesAttrName
                                   << " must be a module's list of types";
  return success();
}

LogicalResult GoDialect::verifyOperationAttribute(Operation *op,
                                                  NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name == debugTypesAttrName)
    return verifyDebugTypes(op, attribute.getValue());
  bool isList = name == importsAttrName || name == packagesAttrName;
  if (!isList && name != packageAttrName && name != archAttrName)
    return success();
  auto list = dyn_cast<ArrayAttr>(attribute.getValue());
  if (isList ? list && llvm::all_of(list, llvm::IsaPred<StringAttr>)
             : isa<StringAttr>(attribute.getValue()))
    return success();
  return emitError(op->getLoc())
         << name << " must be " << (isList ? "a list of strings" : "a string");
}

LogicalResult gomlir::go::verifyInFunction(Operation *op) {
  if (!op->getParentOfType<FuncOp>())
    return op->emitOpError("must be in a go.func");
  return success();
}

Operation *GoDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                          Type type, Location loc) {
  if (isa<ZeroAttr>(value))
    return ZeroOp::create(builder, loc, type);
  return ConstantOp::create(builder, loc, type, value);
}
