#ifndef GOMLIR_CODEGEN_EXPANDALLOCATIONS_H
#define GOMLIR_CODEGEN_EXPANDALLOCATIONS_H

#include "llvm/IR/PassManager.h"

namespace gomlir::codegen {

/// Puts the allocator's fast path (runtime/Heap/Layout.h) in front of calls of
/// `gort_new` whose size and shape are constant. The path reads the thread's
/// state, so no later pass may add a safepoint.
struct ExpandAllocationsPass : llvm::PassInfoMixin<ExpandAllocationsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

} // namespace gomlir::codegen

#endif // GOMLIR_CODEGEN_EXPANDALLOCATIONS_H
