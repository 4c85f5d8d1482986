// The test, before a loop, that its checks cannot fail and that it leaves the
// slices and pointers that it works through as they are.

#ifndef GOMLIR_LIB_CODEGEN_LOOPGUARD_H
#define GOMLIR_LIB_CODEGEN_LOOPGUARD_H

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"

#include <optional>

namespace gomlir::codegen {

struct LoopGuard {
  /// An instruction of the preheader. If it is false, the rest holds.
  llvm::Value *fails;
  /// Branches that never leave the loop.
  llvm::SmallVector<llvm::BranchInst *> checks;
  /// Loads that always give these values.
  llvm::SmallVector<std::pair<llvm::LoadInst *, llvm::Value *>> loads;
};

struct LoopAnalyses {
  llvm::DominatorTree &dominators;
  llvm::ScalarEvolution &evolution;
  llvm::AAResults &aliases;
};

/// The call of a panic that `block` does nothing but lead to, or null.
llvm::CallBase *findPanic(llvm::BasicBlock &block);

/// Adds a guard to the preheader of an innermost loop in simplified form, if
/// that would pay. The loop must have no effects but simple stores.
std::optional<LoopGuard> emitLoopGuard(llvm::Loop &loop,
                                       const LoopAnalyses &analyses);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_LOOPGUARD_H
