#include "lib/CodeGen/CopyLoop.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gomlir::codegen {

LoopCopy copyLoop(const Loop &loop, Value *condition, StringRef suffix) {
  BasicBlock *header = loop.getHeader();
  BasicBlock *latch = loop.getLoopLatch();
  Instruction *entry = loop.getLoopPreheader()->getTerminator();
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : loop.blocks())
    copies[block] = blocks.emplace_back(
        CloneBasicBlock(block, copies, suffix, header->getParent()));
  remapInstructionsInBlocks(blocks, copies);

  SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  for (auto [from, to] : exits)
    for (PHINode &phi : to->phis()) {
      Value *value = phi.getIncomingValueForBlock(from);
      Value *copy = copies.lookup(value);
      phi.addIncoming(copy ? copy : value, cast<BasicBlock>(copies[from]));
    }

  auto *copiedHeader = cast<BasicBlock>(copies[header]);
  IRBuilder<>(entry).CreateCondBr(
      condition, copiedHeader, header,
      MDBuilder(header->getContext()).createUnlikelyBranchWeights());
  entry->eraseFromParent();
  return {copiedHeader, cast_or_null<BasicBlock>(copies.lookup(latch))};
}

} // namespace gomlir::codegen
