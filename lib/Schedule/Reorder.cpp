// The steps that change the order of iterations.

#include "lib/Schedule/Kernel.h"
#include "lib/Schedule/Steps.h"

#include "mlir/Dialect/Affine/Analysis/Utils.h"
#include "mlir/Dialect/Affine/LoopUtils.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

/// Larger tiles could make the arithmetic of bounds overflow.
constexpr int64_t maxTileSize = 1 << 20;

static std::string describe(StringRef verb, ArrayRef<Loop> loops) {
  auto names = llvm::map_to_vector(loops, [](Loop op) { return getName(op); });
  return (verb + " " + llvm::join(names, ", ")).str();
}

/// What was decided about a loop rested on its place in the nest.
static LogicalResult requireUnmarked(ArrayRef<Loop> loops, const Twine &step) {
  for (Loop loop : loops)
    if (isMarked(loop))
      return refuse(loop, step,
                    "that must come before " + getName(loop) +
                        " is unrolled, vectorized or made parallel");
  return success();
}

/// Gives each loop in a block its own copy of what it uses of the block's
/// arithmetic.
static void sinkArithmetic(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    if (op.getNumRegions() != 0 || op.getNumResults() != 1 || !isPure(&op))
      continue;
    DenseMap<Block *, Operation *> copies;
    for (OpOperand &use : llvm::make_early_inc_range(op.getUses())) {
      // A loop's bounds are the only operands that cannot be computed within.
      Operation *user = block.findAncestorOpInBlock(*use.getOwner());
      auto loop = dyn_cast<Loop>(user);
      if (!loop || user == use.getOwner())
        continue;
      Operation *&copy = copies[loop.getBody()];
      if (!copy)
        copy = OpBuilder::atBlockBegin(loop.getBody()).clone(op);
      use.set(copy->getResult(0));
    }
    if (op.use_empty())
      op.erase();
  }
}

/// Makes `inner` the whole body of `outer`. What precedes it and what follows
/// it get loops of their own.
static LogicalResult distribute(Loop outer, Loop inner, const Twine &step) {
  Block &body = *outer.getBody();
  std::array<SmallVector<Operation *>, 3> parts;
  for (Operation &op : body.without_terminator())
    parts[&op == inner                  ? 1
          : inner->isBeforeInBlock(&op) ? 2
                                        : 0]
        .push_back(&op);
  for (Operation *op : parts[0])
    for (Operation *user : op->getUsers())
      if (!body.findAncestorOpInBlock(*user)->isBeforeInBlock(inner))
        return refuse(outer, step,
                      "a variable of " + getName(outer) +
                          " lives across the start of " + getName(inner));
  for (auto [early, late] : {std::pair(0, 1), {0, 2}, {1, 2}})
    if (failed(checkSplit(outer, parts[early], parts[late], step)))
      return failure();

  OpBuilder builder(outer);
  for (const SmallVector<Operation *> &part : {parts[0], parts[2]}) {
    if (!part.empty()) {
      Loop copy = copyHeader(builder, outer);
      for (Operation *op : part)
        op->moveBefore(copy.getBody()->getTerminator());
      replaceAllUsesInRegionWith(outer.getInductionVar(),
                                 copy.getInductionVar(), copy.getRegion());
    }
    builder.setInsertionPointAfter(outer);
  }
  return success();
}

static LogicalResult makePerfect(Band band, const Twine &step) {
  for (Loop loop : band.drop_back())
    sinkArithmetic(*loop.getBody());
  for (size_t index = band.size() - 1; index > 0; --index)
    if (failed(distribute(band[index - 1], band[index], step)))
      return failure();
  return success();
}

static void composeBound(Loop loop) {
  AffineMap map = loop.getUpperBoundMap();
  SmallVector<Value> operands(loop.getUpperBoundOperands());
  fullyComposeAffineMapAndOperands(&map, &operands);
  canonicalizeMapAndOperands(&map, &operands);
  loop.setUpperBound(operands, removeDuplicateExprs(simplifyAffineMap(map)));
  loop.setLowerBound({}, AffineMap::getConstantMap(0, loop.getContext()));
}

template <typename Access>
static void composeSubscripts(Access access) {
  AffineMap map = access.getAffineMap();
  SmallVector<Value> operands(access.getMapOperands());
  fullyComposeAffineMapAndOperands(&map, &operands);
  canonicalizeMapAndOperands(&map, &operands);
  access.setMap(map);
  access.getIndicesMutable().assign(operands);
}

/// Has bounds and subscripts name counters directly again.
static void compose(Loop root) {
  root->walk([](Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case(composeBound)
        .Case<AffineLoadOp, AffineStoreOp>(
            [](auto access) { composeSubscripts(access); });
  });
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](AffineApplyOp op) {
    if (op.use_empty())
      op.erase();
  });
}

/// Has a loop of `tile` count from zero by ones again. It starts at zero or at
/// another's counter.
static void normalize(Loop loop) {
  const int64_t step = loop.getStepAsInt();
  auto builder = OpBuilder::atBlockBegin(loop.getBody());
  AffineMap bounds = loop.getUpperBoundMap();
  SmallVector<Value> operands(loop.getUpperBoundOperands());
  SmallVector<Value> inputs = {loop.getInductionVar()};
  AffineExpr value = builder.getAffineDimExpr(0) * step;
  AffineExpr start = builder.getAffineConstantExpr(0);
  if (!loop.hasConstantLowerBound()) {
    inputs.push_back(loop.getLowerBoundOperands().front());
    value = value + builder.getAffineDimExpr(1);
    start = builder.getAffineDimExpr(0);
    bounds = bounds.shiftDims(1);
    operands.insert(operands.begin(), inputs.back());
  }
  auto counts = llvm::map_to_vector(bounds.getResults(), [&](AffineExpr end) {
    return (end - start).ceilDiv(step);
  });
  loop.setUpperBound(operands,
                     AffineMap::get(bounds.getNumDims(), bounds.getNumSymbols(),
                                    counts, loop.getContext()));
  loop.setLowerBound({}, builder.getConstantAffineMap(0));
  loop.setStep(1);
  auto former = AffineApplyOp::create(
      builder, loop.getLoc(), AffineMap::get(inputs.size(), 0, value), inputs);
  loop.getInductionVar().replaceAllUsesExcept(former, former);
}

FailureOr<SmallVector<Loop>> tile(Band band, ArrayRef<int64_t> sizes) {
  const std::string step = describe("tile", band);
  for (auto [index, loop] : llvm::enumerate(band)) {
    if (sizes[index] > maxTileSize)
      return refuse(loop, step, "the largest size is " + Twine(maxTileSize));
    if (index > 0 && loop->getParentOp() != band[index - 1])
      return refuse(loop, step,
                    getName(loop) + " is not directly within " +
                        getName(band[index - 1]));
    for (Loop outer : band.take_front(index))
      if (usesCounter(loop, outer))
        return refuse(loop, step,
                      "the bound of " + getName(loop) + " depends on " +
                          getName(outer));
  }
  if (failed(requireUnmarked(band, step)) || failed(makePerfect(band, step)) ||
      failed(checkPermutable(band, step)))
    return failure();

  SmallVector<Loop> points(affine::tile(
      band, SmallVector<uint64_t>(sizes.begin(), sizes.end()), band.back()));
  for (auto [loop, point] : llvm::zip_equal(band, points)) {
    point->setLoc(loop->getLoc());
    setName(point, getName(loop) + "'");
    // Upstream starts at the greater of this and zero.
    Loop inner = point;
    inner.setLowerBound(Loop(loop).getInductionVar(),
                        OpBuilder(loop).getDimIdentityMap());
    normalize(inner);
    normalize(loop);
  }
  compose(band.front());
  return points;
}

LogicalResult interchange(ArrayRef<Loop> order) {
  const std::string step = describe("nest in the order", order);
  SmallVector<Loop> band = findDeepestBand(order);
  auto isNamed = [&](Loop loop) { return llvm::is_contained(order, loop); };
  band.erase(band.begin(), llvm::find_if(band, isNamed));
  if (llvm::count_if(band, isNamed) != std::ssize(order))
    return refuse(order.front(), step,
                  "each must be around or within the next");

  SmallVector<Loop> wanted = band;
  const Loop *next = order.begin();
  for (Loop &loop : wanted)
    if (isNamed(loop))
      loop = *next++;
  for (auto [index, loop] : llvm::enumerate(wanted))
    for (Loop inner : llvm::drop_begin(wanted, index + 1))
      if (usesCounter(loop, inner))
        return refuse(loop, step,
                      "the bound of " + getName(loop) + " depends on " +
                          getName(inner));
  if (failed(requireUnmarked(band, step)) || failed(makePerfect(band, step)) ||
      failed(checkOrder(band, wanted, step)))
    return failure();
  permuteLoops(band, llvm::map_to_vector(band, [&](Loop loop) -> unsigned {
                 return llvm::find(wanted, loop) - wanted.begin();
               }));
  return success();
}

LogicalResult fuse(Loop first, Loop second) {
  const std::string step = describe("fuse", {first, second});
  if (first->getBlock() != second->getBlock() ||
      !first->isBeforeInBlock(second))
    return refuse(first, step, "the second must follow the first in one body");
  if (first.getUpperBoundMap() != second.getUpperBoundMap() ||
      first.getUpperBoundOperands() != second.getUpperBoundOperands())
    return refuse(first, step, "their numbers of iterations may differ");

  // What lies between them has to go before the first.
  SmallVector<Operation *> between;
  for (Operation *op = first->getNextNode(); op != second;
       op = op->getNextNode())
    between.push_back(op);
  for (Operation *moved : findAccesses(between))
    for (Operation *passed : findAccesses(first.getOperation()))
      if (getArray(moved) == getArray(passed) &&
          (isa<AffineStoreOp>(moved) || isa<AffineStoreOp>(passed)))
        return refuse(first, step,
                      "a statement between them also uses " +
                          getName(getArray(moved).getDefiningOp()));
  if (failed(requireUnmarked({first, second}, step)) ||
      failed(checkFusion(first, second, step)))
    return failure();

  for (Operation *op : between)
    op->moveBefore(first);
  second.getInductionVar().replaceAllUsesWith(first.getInductionVar());
  for (Operation &op :
       llvm::make_early_inc_range(second.getBody()->without_terminator()))
    op.moveBefore(first.getBody()->getTerminator());
  return success();
}

} // namespace gomlir::schedule
