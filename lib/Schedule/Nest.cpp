// The control flow of a nest.

#include "lib/Schedule/Nest.h"

#include "dialects/Go/Transforms/ControlFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace gomlir::schedule {

LogicalResult refuseRaising(Location loc, const Twine &reason) {
  return emitError(loc, "cannot raise the loop: " + reason);
}

Value CountedLoop::getInitial(BlockArgument variable) const {
  return go::operandsOn(*entry)[variable.getArgNumber()];
}

Value CountedLoop::getNext(BlockArgument variable) const {
  return go::operandsOn(*back)[variable.getArgNumber()];
}

Location CountedLoop::getLoc() const {
  return getHeader()->getTerminator()->getLoc();
}

static SmallVector<CountedLoop> listLoops(ArrayRef<CFGLoop *> outermost) {
  SmallVector<CountedLoop> loops;
  for (CFGLoop *root : outermost) {
    const auto members = root->getLoopsInPreorder();
    // A region's blocks are in the order of the source.
    for (Block &block : *root->getHeader()->getParent())
      for (CFGLoop *loop : members)
        if (loop->getHeader() == &block)
          loops.push_back({loop});
  }
  return loops;
}

Nest::Nest(ArrayRef<CFGLoop *> outermost, CFGLoopInfo &cycles,
           DominanceInfo &dominance)
    : guard(CountedLoop{outermost.front()}.getLoc(),
            listLoops(outermost).size()),
      cycles(cycles), dominance(dominance), last(outermost.back()),
      loops(listLoops(outermost)) {}

const CountedLoop *Nest::findLoop(CFGLoop *cycle) const {
  const CountedLoop *found = llvm::find_if(
      loops, [&](const CountedLoop &loop) { return loop.blocks == cycle; });
  return found == loops.end() ? nullptr : found;
}

bool Nest::isConditional(Block *block) const {
  const CountedLoop *loop = findLoop(block);
  return !dominance.dominates(block, loop ? loop->back->getOwner()->getBlock()
                                          : last->getHeader());
}

LogicalResult Nest::findEdges(CountedLoop &loop) {
  for (Block *block : loop.blocks->blocks()) {
    Operation *branch = block->getTerminator();
    if (!isa<cf::BranchOp, cf::CondBranchOp>(branch))
      return refuseRaising(branch->getLoc(), "it has a switch");
    for (BlockOperand &edge : branch->getBlockOperands()) {
      if (loop.blocks->contains(edge.get()))
        continue;
      if (block != loop.getHeader())
        return refuseRaising(branch->getLoc(), "it can end early");
      loop.exit = &edge;
    }
  }
  for (BlockOperand &edge : loop.getHeader()->getUses()) {
    bool isBack = loop.blocks->contains(edge.getOwner()->getBlock());
    if (std::exchange(isBack ? loop.back : loop.entry, &edge))
      return refuseRaising(loop.getLoc(), "it has no counter");
  }
  if (!loop.exit)
    return refuseRaising(loop.getLoc(), "it has no condition");
  return success();
}

LogicalResult Nest::orderBlocks() {
  Block *first = loops.front().getHeader();
  // Between the outermost loops, control has only one way to go.
  SmallPtrSet<Block *, 32> members;
  for (Block *block = first; !members.contains(last->getHeader());) {
    if (const CountedLoop *loop = findLoop(block)) {
      members.insert_range(loop->blocks->blocks());
      block = loop->exit->get();
      continue;
    }
    if (block->getNumSuccessors() != 1 || !block->getSinglePredecessor())
      return refuseRaising(block->getTerminator()->getLoc(),
                           "another does not follow it directly");
    members.insert(block);
    block = block->getSuccessor(0);
  }

  // A block waits for all that lead to it, and an exit for the whole loop.
  auto isReady = [&](Block *block) {
    return llvm::all_of(block->getPredecessors(), [&](Block *before) {
      const CountedLoop *loop = findLoop(before);
      if (loop && loop->exit->get() == block && loop->getHeader() == before)
        return blocks.contains(loop->back->getOwner()->getBlock());
      return blocks.contains(before) || dominance.dominates(block, before);
    });
  };
  for (SmallVector<Block *> work = {first}; !work.empty();) {
    Block *block = work.pop_back_val();
    if (!members.contains(block) || (block != first && !isReady(block)) ||
        !blocks.insert(block))
      continue;
    // The work of a loop lies above its exit, so the loop is finished first.
    const CountedLoop *loop = findLoop(block);
    const bool isHeader = loop && loop->getHeader() == block;
    if (isHeader)
      work.push_back(loop->exit->get());
    for (Block *next : block->getSuccessors())
      if (!isHeader || next != loop->exit->get())
        work.push_back(next);
  }
  if (blocks.size() != members.size())
    return refuseRaising(loops.front().getLoc(), "it has a goto");
  for (const CountedLoop &loop : llvm::drop_begin(loops))
    if (isConditional(loop.entry->getOwner()->getBlock()) ||
        (loop.entry->getOwner()->getNumSuccessors() > 1 &&
         !cycles.isLoopHeader(loop.entry->getOwner()->getBlock())))
      return refuseRaising(loop.getLoc(), "it is within an if statement");
  return success();
}

} // namespace gomlir::schedule
