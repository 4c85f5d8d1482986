// Instruction selection, two-address lowering and scheduling take quadratic
// time in the length of a block, and generated programs have very long ones.
// Branch folding joins the pieces again, once those passes have run.

#include "lib/CodeGen/Stages.h"

#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace gomlir::codegen {
namespace {

class SplitBlocksPass : public FunctionPass {
public:
  SplitBlocksPass() : FunctionPass(id) {}

  StringRef getPassName() const override { return "Split long blocks"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.addPreserved<StackProtector>();
  }

  bool runOnFunction(Function &function) override {
    // Cutting from the end moves each instruction once.
    SmallVector<Instruction *> cuts;
    for (BasicBlock &block : function) {
      // What shorter pieces lose matters only where compiling is cheap anyway.
      const unsigned maxLength = block.size() < 8000 ? 1000 : 200;
      unsigned length = 0;
      for (Instruction &instruction : reverse(block)) {
        if (isa<PHINode, AllocaInst>(instruction) || instruction.isEHPad())
          break;
        if (++length % maxLength == 0)
          cuts.push_back(&instruction);
      }
    }
    for (Instruction *cut : cuts)
      cut->getParent()->splitBasicBlock(cut);
    return !cuts.empty();
  }

private:
  static inline char id = 0;
};

} // namespace

FunctionPass *createSplitBlocksPass() { return new SplitBlocksPass; }

} // namespace gomlir::codegen
