// Orders of a function's blocks, and its loops.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_CONTROLFLOW_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_CONTROLFLOW_H

#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

#include <optional>

namespace gomlir::go {

/// The reachable blocks, each after those that dominate it.
llvm::SmallVector<mlir::Block *> reversePostOrder(mlir::Region &region);

/// Returns whether there were any.
bool eraseUnreachableBlocks(mlir::Region &region);

/// The values that a branch passes along one of its edges.
mlir::SuccessorOperands operandsOn(mlir::BlockOperand &edge);

/// Calls `enter` before, and `leave` after, the blocks that a block dominates.
void walkDominatorTree(mlir::Region &region, mlir::DominanceInfo &dominance,
                       llvm::function_ref<void(mlir::Block &)> enter,
                       llvm::function_ref<void()> leave);

/// Numbers blocks in reverse postorder, and finds the cycles, also those that
/// `goto` enters in the middle.
class Loops {
public:
  explicit Loops(mlir::Region &region);

  llvm::ArrayRef<mlir::Block *> blocks() const { return order; }

  /// Every cycle through the block has a block with at most this number: the
  /// header of its innermost loop. Nothing if the block runs at most once.
  std::optional<unsigned> header(mlir::Block *block) const {
    return headers[numbers.lookup(block)];
  }

private:
  llvm::SmallVector<mlir::Block *> order;
  llvm::DenseMap<mlir::Block *, unsigned> numbers;
  llvm::SmallVector<std::optional<unsigned>> headers;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_CONTROLFLOW_H
