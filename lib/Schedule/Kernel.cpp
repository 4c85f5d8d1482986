#include "lib/Schedule/Kernel.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

StringRef getName(Operation *loopOrArray) {
  auto name = loopOrArray->getAttrOfType<StringAttr>(nameAttrName);
  return name ? name.getValue() : "?";
}

void setName(Operation *loopOrArray, const Twine &name) {
  loopOrArray->setDiscardableAttr(
      nameAttrName, StringAttr::get(loopOrArray->getContext(), name));
}

Value getArray(Operation *access) {
  return access->getOperand(isa<AffineStoreOp>(access) ? 1 : 0);
}

std::pair<AffineMap, ValueRange> getSubscripts(Operation *access) {
  if (auto store = dyn_cast<AffineStoreOp>(access))
    return {store.getMap(), store.getMapOperands()};
  auto load = cast<AffineLoadOp>(access);
  return {load.getMap(), load.getMapOperands()};
}

AffineForOp copyHeader(OpBuilder &builder, AffineForOp loop,
                       const IRMapping &mapping) {
  auto operands =
      llvm::map_to_vector(loop.getUpperBoundOperands(), [&](Value operand) {
        return mapping.lookupOrDefault(operand);
      });
  auto copy = AffineForOp::create(builder, loop.getLoc(), ValueRange(),
                                  builder.getConstantAffineMap(0), operands,
                                  loop.getUpperBoundMap());
  copy->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  return copy;
}

Value createView(OpBuilder &builder, Location loc, MemRefType type,
                 Value pointer, ValueRange sizes) {
  SmallVector<Value> operands = {pointer};
  llvm::append_range(operands, sizes);
  return UnrealizedConversionCastOp::create(builder, loc, type, operands)
      .getResult(0);
}

} // namespace gomlir::schedule
