#ifndef GOMLIR_CODEGEN_PREDICTDISPATCH_H
#define GOMLIR_CODEGEN_PREDICTDISPATCH_H

#include "llvm/IR/PassManager.h"

namespace gomlir::codegen {

/// Turns the selects that decide what a switch fetches next into branches.
struct PredictDispatchPass : llvm::PassInfoMixin<PredictDispatchPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

} // namespace gomlir::codegen

#endif // GOMLIR_CODEGEN_PREDICTDISPATCH_H
