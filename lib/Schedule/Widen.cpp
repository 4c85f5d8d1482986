// Runs several iterations of a loop as the lanes of one. Unrolling copies each
// statement for each lane. Vectorising does so only where a vector cannot
// serve.

#include "lib/Schedule/Kernel.h"
#include "lib/Schedule/Lower.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {
namespace {

class Widener {
public:
  Widener(Loop loop, int64_t count, const OpBuilder &builder)
      : loop(loop), count(count), builder(builder),
        usesVectors(loop->hasAttr(vectorizeAttrName)) {}

  /// Emits the iterations from `first` on.
  void run(Value first);

private:
  /// Exactly one of these is set.
  struct Wide {
    Value uniform;
    Value vector;
    SmallVector<Value, 0> lanes;
  };

  bool varies(Value value) const {
    return values.contains(value) && !values.at(value).uniform;
  }
  VectorType widen(Type scalar) const { return VectorType::get(count, scalar); }
  Value getLane(Value value, int64_t lane);
  Value getVector(Value value);

  void emitBody(Block &block);
  void emitLoop(Loop inner);
  void emitCopies(Operation &op, ArrayRef<Value> inputs, int64_t copies);
  LogicalResult emitVector(Operation &op);
  LogicalResult emitAccess(Operation *access, Value predicate);

  Loop loop;
  int64_t count;
  OpBuilder builder;
  bool usesVectors;
  DenseMap<Value, Wide> values;
};

} // namespace

static Value getPosition(OpBuilder &builder, Location loc, int64_t lane) {
  return arith::ConstantIntOp::create(builder, loc, lane, 32);
}

Value Widener::getLane(Value value, int64_t lane) {
  auto found = values.find(value);
  if (found == values.end())
    return value;
  const Wide &wide = found->second;
  if (!wide.vector)
    return wide.uniform ? wide.uniform : wide.lanes[lane];
  return LLVM::ExtractElementOp::create(
      builder, loop.getLoc(), wide.vector,
      getPosition(builder, loop.getLoc(), lane));
}

Value Widener::getVector(Value value) {
  if (Value known = values.lookup(value).vector)
    return known;
  Location loc = loop.getLoc();
  Value vector = LLVM::PoisonOp::create(builder, loc, widen(value.getType()));
  for (int64_t lane : llvm::seq<int64_t>(varies(value) ? count : 1)) {
    Value scalar = getLane(value, lane);
    vector = LLVM::InsertElementOp::create(builder, loc, vector, scalar,
                                           getPosition(builder, loc, lane));
  }
  if (varies(value))
    return vector;
  return LLVM::ShuffleVectorOp::create(builder, loc, vector, vector,
                                       SmallVector<int32_t>(count));
}

LogicalResult Widener::emitAccess(Operation *access, Value predicate) {
  Location loc = access->getLoc();
  Value array = getArray(access);
  auto store = dyn_cast<AffineStoreOp>(access);
  Operation *whole = predicate ? access->getParentOp() : access;
  if (Value cell = values.lookup(array).vector) {
    if (store)
      AffineStoreOp::create(builder, loc, getVector(store.getValue()), cell,
                            ValueRange());
    else
      values[whole->getResult(0)].vector =
          AffineLoadOp::create(builder, loc, cell, ValueRange());
    return success();
  }
  if (values.contains(array) || !isContiguous(access, loop))
    return failure();

  auto operands =
      llvm::map_to_vector(getSubscripts(access).second,
                          [&](Value operand) { return getLane(operand, 0); });
  Value address = castToLLVM(builder, emitAddress(builder, access, operands));
  Type element = getElementTypeOrSelf(array);
  const unsigned alignment = element.getIntOrFloatBitWidth() / 8;
  Value mask = predicate ? getVector(predicate) : Value();
  if (store) {
    Value vector = getVector(store.getValue());
    if (mask)
      LLVM::MaskedStoreOp::create(builder, loc, vector, address, mask,
                                  alignment);
    else
      LLVM::StoreOp::create(builder, loc, vector, address, alignment);
    return success();
  }
  VectorType type = widen(element);
  if (!mask) {
    values[whole->getResult(0)].vector =
        LLVM::LoadOp::create(builder, loc, type, address, alignment);
    return success();
  }
  Value zeros = LLVM::ZeroOp::create(builder, loc, type);
  values[whole->getResult(0)].vector = LLVM::MaskedLoadOp::create(
      builder, loc, type, address, mask, zeros, alignment);
  return success();
}

LogicalResult Widener::emitVector(Operation &op) {
  if (isa<AffineLoadOp, AffineStoreOp>(op))
    return emitAccess(&op, /*predicate=*/{});
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return emitAccess(&branch.thenBlock()->front(), branch.getCondition());
  if (auto cell = dyn_cast<memref::AllocaOp>(op)) {
    if (cell.getType().getRank() != 0)
      return failure();
    values[cell].vector = memref::AllocaOp::create(
        builder, op.getLoc(),
        MemRefType::get({}, widen(cell.getType().getElementType())));
    return success();
  }
  if (!OpTrait::hasElementwiseMappableTraits(&op) ||
      isa<arith::IndexCastOp>(op))
    return failure();

  auto operands = llvm::map_to_vector(
      op.getOperands(), [&](Value operand) { return getVector(operand); });
  Operation *copy = builder.clone(op);
  copy->setOperands(operands);
  for (auto [scalar, vector] : llvm::zip(op.getResults(), copy->getResults())) {
    vector.setType(widen(scalar.getType()));
    values[scalar].vector = vector;
  }
  return success();
}

void Widener::emitCopies(Operation &op, ArrayRef<Value> inputs,
                         int64_t copies) {
  for (int64_t lane : llvm::seq(copies)) {
    IRMapping mapping;
    for (Value input : inputs)
      mapping.map(input, getLane(input, lane));
    builder.clone(op, mapping);
    for (Value result : op.getResults()) {
      if (copies == 1)
        values[result].uniform = mapping.lookup(result);
      else
        values[result].lanes.push_back(mapping.lookup(result));
    }
  }
}

void Widener::emitLoop(Loop inner) {
  IRMapping bounds;
  for (Value operand : inner.getUpperBoundOperands())
    bounds.map(operand, getLane(operand, 0));
  Loop copy = copyHeader(builder, inner, bounds);
  values[inner.getInductionVar()].uniform = copy.getInductionVar();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(copy.getBody());
  emitBody(*inner.getBody());
}

void Widener::emitBody(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (auto inner = dyn_cast<Loop>(op)) {
      emitLoop(inner);
      continue;
    }
    SetVector<Value> inputs(op.operand_begin(), op.operand_end());
    getUsedValuesDefinedAbove(op.getRegions(), inputs);
    // No lane writes what another reads.
    if (!isa<memref::AllocaOp>(op) &&
        llvm::none_of(inputs, [&](Value input) { return varies(input); }))
      emitCopies(op, inputs.getArrayRef(), 1);
    else if (!usesVectors || failed(emitVector(op)))
      emitCopies(op, inputs.getArrayRef(), count);
  }
}

void Widener::run(Value first) {
  Location loc = loop.getLoc();
  SmallVector<Value, 0> counters;
  for (int64_t lane : llvm::seq(count))
    counters.push_back(arith::AddIOp::create(
        builder, loc, first,
        arith::ConstantIndexOp::create(builder, loc, lane)));
  // In an innermost loop that is only unrolled, iterations may depend on
  // others.
  if (!usesVectors && loop.getOps<Loop>().empty()) {
    for (Value counter : counters) {
      IRMapping mapping;
      mapping.map(loop.getInductionVar(), counter);
      for (Operation &op : loop.getBody()->without_terminator())
        builder.clone(op, mapping);
    }
    return;
  }
  values[loop.getInductionVar()].lanes = std::move(counters);
  emitBody(*loop.getBody());
}

void widen(Loop loop) {
  StringRef mark =
      loop->hasAttr(unrollAttrName) ? unrollAttrName : vectorizeAttrName;
  const int64_t count = loop->getAttrOfType<IntegerAttr>(mark).getInt();
  OpBuilder builder(loop);
  Location loc = loop.getLoc();
  if (count == 1) {
    loop->removeAttr(mark);
    return;
  }
  if (loop.hasConstantUpperBound() && loop.getConstantUpperBound() == count) {
    Value zero = arith::ConstantIndexOp::create(builder, loc, 0);
    Widener(loop, count, builder).run(zero);
    loop.erase();
    return;
  }

  AffineExpr input = builder.getAffineDimExpr(0);
  Value trips = emitTrips(builder, loop);
  auto groups = AffineForOp::create(
      builder, loc, ValueRange(), builder.getConstantAffineMap(0), trips,
      AffineMap::get(1, 0, input.floorDiv(count)));
  auto scale = [&](OpBuilder where, Value value, AffineExpr by) -> Value {
    return AffineApplyOp::create(where, loc, AffineMap::get(1, 0, by), value);
  };
  auto inside = OpBuilder::atBlockTerminator(groups.getBody());
  Widener(loop, count, inside)
      .run(scale(inside, groups.getInductionVar(), input * count));

  // The loop itself does what is left over.
  Value done = scale(builder, trips, input.floorDiv(count) * count);
  loop.setUpperBound(trips, AffineMap::get(1, 0, input % count));
  inside.setInsertionPointToStart(loop.getBody());
  auto counter =
      arith::AddIOp::create(inside, loc, loop.getInductionVar(), done);
  loop.getInductionVar().replaceAllUsesExcept(counter, counter);
  loop->removeAttr(mark);
}

} // namespace gomlir::schedule
