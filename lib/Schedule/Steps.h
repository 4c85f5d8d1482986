// The steps of a schedule. Each keeps the form of a kernel and the identity of
// its loops. One that fails says why, and the kernel must then be given up.

#ifndef GOMLIR_LIB_SCHEDULE_STEPS_H
#define GOMLIR_LIB_SCHEDULE_STEPS_H

#include "lib/Schedule/Dependences.h"

namespace gomlir::schedule {

/// On a loop: what lowering is to do with it. The first two hold a count.
inline constexpr llvm::StringLiteral unrollAttrName = "go.unroll";
inline constexpr llvm::StringLiteral vectorizeAttrName = "go.vectorize";
inline constexpr llvm::StringLiteral parallelAttrName = "go.parallel";

inline bool isWidened(mlir::Operation *op) {
  return op->hasAttr(unrollAttrName) || op->hasAttr(vectorizeAttrName);
}

inline bool isMarked(mlir::Operation *op) {
  return isWidened(op) || op->hasAttr(parallelAttrName);
}

/// The deepest of `loops` and all loops around it, the outermost first.
llvm::SmallVector<Loop> findDeepestBand(llvm::ArrayRef<Loop> loops);

/// A bound on the number of iterations, if the loop's own bounds give one.
std::optional<int64_t> getMaxTrips(Loop loop);

/// The innermost that is to be unrolled or vectorised, of an op and the loops
/// around it; or null.
Loop findWidened(mlir::Operation *op);

/// Whether the loop's counter takes part in the subscripts or in the bounds.
inline bool usesCounter(mlir::Operation *accessOrLoop, Loop loop) {
  return llvm::is_contained(accessOrLoop->getOperands(),
                            loop.getInductionVar());
}

/// Whether each iteration of the loop reaches the element after the last one's.
bool isContiguous(mlir::Operation *access, Loop loop);

/// The loops then run over tiles. Gives those that run over a tile's points.
llvm::FailureOr<llvm::SmallVector<Loop>> tile(Band band,
                                              llvm::ArrayRef<int64_t> sizes);

/// Nests the loops in this order. Others between them keep their depths.
llvm::LogicalResult interchange(llvm::ArrayRef<Loop> order);

/// Appends the body of `second` to that of `first`, and leaves it empty.
llvm::LogicalResult fuse(Loop first, Loop second);

/// Gives each iteration of the loop a copy of the elements that it uses of an
/// array, in the order of their use. They are copied back if it writes them.
llvm::LogicalResult pack(mlir::Value array, Loop loop);

/// Without a count, these take the loop whole. The copies of an unrolled loop's
/// body go through its inner loops together.
llvm::LogicalResult unroll(Loop loop, std::optional<int64_t> count);
llvm::LogicalResult vectorize(Loop loop, std::optional<int64_t> count);

llvm::LogicalResult parallelize(Loop loop);

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_STEPS_H
