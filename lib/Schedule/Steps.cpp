// The questions that steps ask about loops and accesses.

#include "lib/Schedule/Steps.h"

#include "lib/Schedule/Kernel.h"

#include "mlir/Dialect/Affine/Analysis/Utils.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

SmallVector<Loop> findDeepestBand(ArrayRef<Loop> loops) {
  Loop deepest = *llvm::max_element(loops, [](Loop lhs, Loop rhs) {
    return getNestingDepth(lhs) < getNestingDepth(rhs);
  });
  SmallVector<Loop> band;
  getAffineForIVs(*deepest.getBody()->getTerminator(), &band);
  return band;
}

std::optional<int64_t> getMaxTrips(Loop loop) {
  std::optional<int64_t> least;
  for (AffineExpr bound : loop.getUpperBoundMap().getResults()) {
    AffineMap map = loop.getUpperBoundMap();
    SmallVector<std::optional<int64_t>> lows(map.getNumInputs());
    SmallVector<std::optional<int64_t>> highs(map.getNumInputs());
    for (unsigned index = 0; index < map.getNumDims(); ++index) {
      Loop owner = getForInductionVarOwner(loop.getUpperBoundOperands()[index]);
      if (!owner)
        continue;
      lows[index] = 0;
      if (std::optional<int64_t> trips = getMaxTrips(owner))
        highs[index] = *trips - 1;
    }
    if (std::optional<int64_t> high =
            getBoundForAffineExpr(bound, map.getNumDims(), map.getNumSymbols(),
                                  lows, highs, /*isUpper=*/true))
      least = std::min(least.value_or(INT64_MAX), *high);
  }
  return least;
}

Loop findWidened(Operation *op) {
  while (op && !isWidened(op))
    op = op->getParentOp();
  return dyn_cast_if_present<Loop>(op);
}

bool isContiguous(Operation *access, Loop loop) {
  auto [map, operands] = getSubscripts(access);
  const size_t position =
      llvm::find(operands, loop.getInductionVar()) - operands.begin();
  if (position >= map.getNumDims() ||
      llvm::count(operands, loop.getInductionVar()) > 1 ||
      llvm::any_of(map.getResults().drop_back(), [&](AffineExpr subscript) {
        return subscript.isFunctionOfDim(position);
      }))
    return false;

  // The subscript is a sum, of which only one term may have the counter.
  SmallVector<AffineExpr> terms = {map.getResults().back()};
  unsigned found = 0;
  while (!terms.empty()) {
    AffineExpr term = terms.pop_back_val();
    if (term.getKind() == AffineExprKind::Add)
      llvm::append_values(terms, cast<AffineBinaryOpExpr>(term).getLHS(),
                          cast<AffineBinaryOpExpr>(term).getRHS());
    else if (term.isFunctionOfDim(position))
      found += isa<AffineDimExpr>(term) ? 1 : 2;
  }
  return found == 1;
}

} // namespace gomlir::schedule
