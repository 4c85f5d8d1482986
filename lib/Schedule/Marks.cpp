// The steps that only mark a loop, so that later ones still see it whole.

#include "lib/Schedule/Kernel.h"
#include "lib/Schedule/Steps.h"

using namespace mlir;

namespace gomlir::schedule {

/// How many copies of a statement, or lanes, all marks around it may ask for.
constexpr int64_t maxCopies = 1024;

static int64_t getCopies(Operation *loop) {
  int64_t copies = 1;
  for (StringRef name : {unrollAttrName, vectorizeAttrName})
    if (auto count = loop->getAttrOfType<IntegerAttr>(name))
      copies *= count.getInt();
  return copies;
}

/// One that has the mark, of the loop and those around and within it; or null.
static Loop findRelative(Loop loop, StringRef mark) {
  Loop found;
  loop->getParentOfType<func::FuncOp>().walk([&](Loop other) {
    if (other->hasAttr(mark) &&
        (other->isAncestor(loop) || loop->isAncestor(other)))
      found = other;
  });
  return found;
}

static LogicalResult markCount(Loop loop, StringRef mark, const Twine &step,
                               std::optional<int64_t> count, bool isTogether) {
  if (isMarked(loop))
    return refuse(loop, step, "an earlier step has taken it; tile it first");
  if (!count)
    count = getMaxTrips(loop);
  if (!count)
    return refuse(loop, step, "it needs a count, or to be tiled first");

  int64_t most = 1;
  bool isRectangular = true;
  bool hasParallel = false;
  loop.walk([&](Loop inner) {
    int64_t copies = 1;
    for (Operation *op = inner; op; op = op->getParentOp())
      copies *= getCopies(op);
    most = std::max(most, copies);
    isRectangular &= !usesCounter(inner, loop);
    hasParallel |= inner->hasAttr(parallelAttrName);
  });
  if (*count > maxCopies / most)
    return refuse(loop, step,
                  "that makes more than " + Twine(maxCopies) +
                      " copies of a statement");
  if (hasParallel)
    return refuse(loop, step, "a loop within it is parallel");
  if (!isRectangular)
    return refuse(loop, step, "the bound of a loop within it depends on it");
  if (isTogether && failed(checkIndependent(loop, *count, step)))
    return failure();
  loop->setAttr(mark,
                Builder(loop).getI64IntegerAttr(std::max<int64_t>(*count, 1)));
  return success();
}

LogicalResult unroll(Loop loop, std::optional<int64_t> count) {
  return markCount(loop, unrollAttrName, "unroll " + getName(loop), count,
                   /*isTogether=*/!loop.getOps<Loop>().empty());
}

LogicalResult vectorize(Loop loop, std::optional<int64_t> count) {
  const std::string step = "vectorize " + getName(loop).str();
  if (Loop other = findRelative(loop, vectorizeAttrName))
    return refuse(loop, step, getName(other) + " is vectorized already");
  return markCount(loop, vectorizeAttrName, step, count, /*isTogether=*/true);
}

LogicalResult parallelize(Loop loop) {
  const std::string step = "spread " + getName(loop).str() + " over goroutines";
  if (Loop other = findRelative(loop, parallelAttrName))
    return refuse(loop, step, getName(other) + " is parallel already");
  if (Loop other = findWidened(loop))
    return refuse(loop, step, getName(other) + " is unrolled or vectorized");
  if (failed(checkIndependent(loop, /*reach=*/std::nullopt, step)))
    return failure();
  loop->setAttr(parallelAttrName, UnitAttr::get(loop.getContext()));
  return success();
}

} // namespace gomlir::schedule
