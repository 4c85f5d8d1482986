// A buffer has a dimension for each inner loop that its subscripts use, so its
// layout is the order of those loops, and it holds nothing that is not used.

#include "lib/Schedule/Kernel.h"
#include "lib/Schedule/Steps.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/Analysis/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

/// A buffer is in the frame.
constexpr int64_t maxBufferBytes = 8 << 20;

namespace {
/// Accesses of one element in each iteration.
struct Group {
  SmallVector<Operation *> accesses;
  SmallVector<Loop> loops;
  SmallVector<int64_t> shape;
};
} // namespace

/// The loops within `scope` that choose the element, or bound those that do.
static SmallVector<Loop> findLoops(Operation *access, Loop scope) {
  SmallVector<Loop> used;
  for (auto loop = access->getParentOfType<Loop>(); loop != scope;
       loop = loop->getParentOfType<Loop>())
    if (usesCounter(access, loop) || llvm::any_of(used, [&](Loop inner) {
          return usesCounter(inner, loop);
        }))
      used.insert(used.begin(), loop);
  return used;
}

/// Gives the copy's loops.
static SmallVector<Loop> emitCopy(OpBuilder builder, const Group &group,
                                  Value buffer, bool isInward) {
  Operation *model = group.accesses.front();
  Location loc = model->getLoc();
  IRMapping counters;
  SmallVector<Loop> copies;
  SmallVector<Value> place;
  for (Loop loop : group.loops) {
    Loop copy = copies.emplace_back(copyHeader(builder, loop, counters));
    counters.map(loop.getInductionVar(),
                 place.emplace_back(copy.getInductionVar()));
    copy->removeAttr(parallelAttrName);
    builder.setInsertionPointToStart(copy.getBody());
  }
  auto [map, originals] = getSubscripts(model);
  auto operands = llvm::map_to_vector(
      originals, [&](Value each) { return counters.lookupOrDefault(each); });
  Value array = getArray(model);
  if (isInward)
    AffineStoreOp::create(
        builder, loc, AffineLoadOp::create(builder, loc, array, map, operands),
        buffer, place);
  else
    AffineStoreOp::create(builder, loc,
                          AffineLoadOp::create(builder, loc, buffer, place),
                          array, map, operands);
  return copies;
}

static void redirect(const Group &group, Value buffer) {
  auto place = llvm::map_to_vector(
      group.loops, [](Loop loop) -> Value { return loop.getInductionVar(); });
  for (Operation *access : group.accesses) {
    IRRewriter rewriter(access);
    if (auto store = dyn_cast<AffineStoreOp>(access))
      rewriter.replaceOpWithNewOp<AffineStoreOp>(store, store.getValue(),
                                                 buffer, place);
    else
      rewriter.replaceOpWithNewOp<AffineLoadOp>(access, buffer, place);
  }
}

LogicalResult pack(Value array, Loop scope) {
  const StringRef name = getName(array.getDefiningOp());
  const std::string step = ("pack " + name + " in " + getName(scope)).str();
  auto refuse = [&](Operation *where, const Twine &reason) {
    return schedule::refuse(where, step, reason);
  };
  if (Loop other = findWidened(scope))
    return refuse(scope, getName(other) + " is unrolled or vectorized");

  SmallVector<Group, 1> groups;
  bool isWritten = false;
  for (Operation *access : findAccesses(scope.getOperation())) {
    if (getArray(access) != array)
      continue;
    isWritten |= isa<AffineStoreOp>(access);
    // Another goroutine may own the elements that are skipped.
    if (isa<AffineStoreOp>(access) && !isa<Loop>(access->getParentOp()))
      return refuse(access, "it is written within an if statement");
    Group *group = llvm::find_if(groups, [&](const Group &known) {
      return MemRefAccess(known.accesses.front()) == MemRefAccess(access);
    });
    if (group == groups.end())
      group = &groups.emplace_back(Group{.loops = findLoops(access, scope)});
    group->accesses.push_back(access);
  }
  if (isWritten && groups.size() > 1)
    return refuse(groups[1].accesses.front(),
                  "it is written, and used with different subscripts or loops");

  Type element = getElementTypeOrSelf(array);
  for (Group &group : groups) {
    int64_t bytes = element.getIntOrFloatBitWidth() / 8;
    for (Loop loop : group.loops) {
      std::optional<int64_t> trips = getMaxTrips(loop);
      if (!trips)
        return refuse(loop, getName(loop) + " needs to be tiled first");
      if (*trips > maxBufferBytes / bytes)
        return refuse(scope, "the copy would be larger than " +
                                 Twine(maxBufferBytes >> 20) + " MiB");
      bytes *= group.shape.emplace_back(std::max<int64_t>(*trips, 1));
    }
  }

  for (const Group &group : groups) {
    auto builder = OpBuilder::atBlockBegin(scope.getBody());
    auto buffer = memref::AllocaOp::create(
        builder, scope.getLoc(), MemRefType::get(group.shape, element));
    setName(buffer, name + "'");
    if (isWritten) {
      // Two places of the buffer must not stand for one element.
      SmallVector<Loop> out =
          emitCopy(OpBuilder::atBlockTerminator(scope.getBody()), group, buffer,
                   /*isInward=*/false);
      if (!llvm::all_of(out, [&](Loop loop) {
            return succeeded(checkIndependent(loop, std::nullopt, step));
          }))
        return failure();
    }
    emitCopy(builder, group, buffer, /*isInward=*/true);
    redirect(group, buffer);
  }
  // An element is copied back even if the loop that writes it is empty.
  for (Loop loop = scope; loop; loop = loop->getParentOfType<Loop>())
    if (loop->hasAttr(parallelAttrName))
      return checkIndependent(loop, std::nullopt, step);
  return success();
}

} // namespace gomlir::schedule
