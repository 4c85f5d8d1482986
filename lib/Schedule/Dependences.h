// Whether an order of iterations keeps the result, by upstream's analysis.
//
// Each check reports the dependence that forbids a step, as "cannot STEP: ..."
// at the position of the first loop.

#ifndef GOMLIR_LIB_SCHEDULE_DEPENDENCES_H
#define GOMLIR_LIB_SCHEDULE_DEPENDENCES_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace gomlir::schedule {

using Loop = mlir::affine::AffineForOp;
/// Loops of which each is directly within the one before.
using Band = llvm::ArrayRef<Loop>;

/// The loads and stores within ops, in order.
llvm::SmallVector<mlir::Operation *>
findAccesses(llvm::ArrayRef<mlir::Operation *> roots);

/// Reports a refusal that has another reason.
llvm::LogicalResult refuse(mlir::Operation *where, const llvm::Twine &step,
                           const llvm::Twine &reason);

/// That the loops may nest in any order.
llvm::LogicalResult checkPermutable(Band band, const llvm::Twine &step);

/// That they may nest as in `order`.
llvm::LogicalResult checkOrder(Band band, llvm::ArrayRef<Loop> order,
                               const llvm::Twine &step);

/// That iterations may run at once, unless they are `reach` or more apart.
llvm::LogicalResult checkIndependent(Loop loop, std::optional<int64_t> reach,
                                     const llvm::Twine &step);

/// That all iterations of `early` may precede all of `late`. Both are parts of
/// the loop's body.
llvm::LogicalResult checkSplit(Loop loop,
                               llvm::ArrayRef<mlir::Operation *> early,
                               llvm::ArrayRef<mlir::Operation *> late,
                               const llvm::Twine &step);

/// That the iterations of two loops in one block may alternate.
llvm::LogicalResult checkFusion(Loop first, Loop second,
                                const llvm::Twine &step);

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_DEPENDENCES_H
