// What `canonicalize` does besides folding.

#include "dialects/Go/IR/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace gomlir::go;

template <typename Op>
static LogicalResult useEarlierValue(Op op, PatternRewriter &rewriter) {
  Value earlier = findEarlierValue(op);
  if (!earlier)
    return failure();
  rewriter.replaceOp(op, earlier);
  return success();
}

/// Merging branches leaves a choice between 1 and 0. Upstream would extend the
/// condition, which `arith` cannot do to an unsigned type.
static LogicalResult convertCondition(arith::SelectOp op,
                                      PatternRewriter &rewriter) {
  std::optional<int64_t> ifTrue = constantLength(op.getTrueValue());
  std::optional<int64_t> ifFalse = constantLength(op.getFalseValue());
  if (!isInteger(op.getType()) ||
      !((ifTrue == 1 && ifFalse == 0) || (ifTrue == 0 && ifFalse == 1)))
    return failure();
  Value condition = op.getCondition();
  if (ifTrue == 0)
    condition = NotOp::create(rewriter, op.getLoc(), condition);
  rewriter.replaceOpWithNewOp<ConvertOp>(op, op.getType(), condition);
  return success();
}

void GoDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  patterns.add(useEarlierValue<ConvertOp>)
      .add(useEarlierValue<FieldOp>)
      .add(useEarlierValue<ImagOp>)
      .add(useEarlierValue<LenOp>)
      .add(useEarlierValue<NotOp>)
      .add(useEarlierValue<RealOp>)
      .add(convertCondition, /*benefit=*/2);
}
