#include "dialects/Go/Transforms/ControlFlow.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

namespace gomlir::go {

SmallVector<Block *> reversePostOrder(Region &region) {
  SmallVector<Block *> order(llvm::post_order(&region.front()));
  std::reverse(order.begin(), order.end());
  return order;
}

bool eraseUnreachableBlocks(Region &region) {
  if (region.hasOneBlock())
    return false;
  llvm::df_iterator_default_set<Block *, 32> reached;
  for ([[maybe_unused]] Block *block :
       llvm::depth_first_ext(&region.front(), reached))
    ;
  SmallVector<Block *> dead;
  for (Block &block : region)
    if (!reached.contains(&block))
      dead.push_back(&block);
  for (Block *block : dead)
    block->dropAllReferences();
  for (Block *block : dead)
    block->erase();
  return !dead.empty();
}

SuccessorOperands operandsOn(BlockOperand &edge) {
  return cast<BranchOpInterface>(edge.getOwner())
      .getSuccessorOperands(edge.getOperandNumber());
}

void walkDominatorTree(Region &region, DominanceInfo &dominance,
                       function_ref<void(Block &)> enter,
                       function_ref<void()> leave) {
  if (region.hasOneBlock()) {
    enter(region.front());
    leave();
    return;
  }
  // Null stands for leaving a block. The tree can be too deep to recurse.
  SmallVector<DominanceInfoNode *> pending = {dominance.getRootNode(&region)};
  while (!pending.empty()) {
    DominanceInfoNode *node = pending.pop_back_val();
    if (!node) {
      leave();
      continue;
    }
    enter(*node->getBlock());
    pending.push_back(nullptr);
    llvm::append_range(pending, node->children());
  }
}

Loops::Loops(Region &region)
    : order(reversePostOrder(region)), headers(order.size()) {
  for (auto [number, block] : llvm::enumerate(order))
    numbers[block] = number;
  // A loop is what reaches its header without passing an earlier block. Inner
  // loops come later, and so overwrite outer ones.
  SmallVector<Block *> pending;
  for (unsigned header = 0; header < order.size(); ++header) {
    pending.push_back(order[header]);
    while (!pending.empty()) {
      for (Block *before : pending.pop_back_val()->getPredecessors()) {
        auto found = numbers.find(before);
        if (found == numbers.end() || found->second < header ||
            headers[found->second] == header)
          continue;
        headers[found->second] = header;
        pending.push_back(before);
      }
    }
  }
}

} // namespace gomlir::go
