// Variables for a debugger. Their types stay Go's until `DebugTypes` has seen
// them.

#include "dialects/Go/IR/Values.h"
#include "lib/Conversion/GoToGoSSA/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gossa {

static int64_t offsetOfPart(go::DebugOp op, Emitter &e) {
  int64_t offset = 0;
  Type type = op.getType();
  for (int32_t index : op.getFields()) {
    offset += e.layout(type).offsets[index];
    type = go::fieldType(type, index);
  }
  return offset;
}

static int64_t sizeOf(go::Leaf leaf) {
  return leaf.scalar
             ? llvm::divideCeilSigned(leaf.scalar.getIntOrFloatBitWidth(), 8)
             : wordSize;
}

static void lowerDebug(go::DebugOp op, Emitter &e) {
  if (!op->getParentOfType<ModuleOp>()->hasAttr(
          go::GoDialect::debugTypesAttrName))
    return;
  const go::Layout &part = e.layout(op.getPartType());
  const int64_t start = offsetOfPart(op, e);
  auto describe = [&](int64_t offset, int64_t size, Value operand,
                      bool isIndirect = false) {
    bool isWhole = size == e.layout(op.getType()).size;
    if (isWhole || size != 0)
      e.create<gossa::DebugOp>(
          op.getVariable(), op.getTypeAttr(), start + offset,
          isWhole ? nullptr : e.rewriter.getI64IntegerAttr(size), operand,
          op.getAddress(), isIndirect);
  };
  if (!op.getValue())
    return describe(0, part.size, nullptr);

  Parts scalars = e.parts(op.getValue());
  if (op.getPinned() && !scalars.front().getDefiningOp<gossa::SlotOp>()) {
    // In a register, the address would be lost after its last use.
    Value holder = e.slot(wordSize);
    e.storeScalar(scalars.front(), holder);
    return describe(0, part.size, holder, /*isIndirect=*/true);
  }
  if (op.getAddress())
    return describe(0, part.size, scalars.front());
  if (part.livesInMemory)
    return describe(0, part.size, scalars.front(), /*isIndirect=*/true);
  if (part.size == 0)
    return describe(0, 0, nullptr);
  for (auto [leaf, scalar] : llvm::zip_equal(part.leaves, scalars))
    describe(leaf.offset, sizeOf(leaf), scalar);
}

void addDebugLowerings(Lowerings &lowerings) { lowerings.add(lowerDebug); }

} // namespace gomlir::lowering::to_gossa
