// The steps of the conversion to the LLVM dialect, in their order.

#ifndef GOMLIR_LIB_CONVERSION_GOSSATOLLVM_STEPS_H
#define GOMLIR_LIB_CONVERSION_GOSSATOLLVM_STEPS_H

#include "lib/Conversion/GoSSAToLLVM/Lowerings.h"

namespace gomlir::lowering::to_llvm {

/// Replaces each check with a branch to a panic.
void expandChecks(gossa::FuncOp function);

void addCallLowerings(Lowerings &lowerings);
void addMemoryLowerings(Lowerings &lowerings);
void addScalarLowerings(Lowerings &lowerings);

/// Each `gossa.catch` becomes a branch, added to `catches`, that always goes to
/// the body and otherwise would go to the landing pad.
void addCatchLowering(Lowerings &lowerings,
                      llvm::SmallVectorImpl<LLVM::CondBrOp> &catches);

/// Makes the calls that such a branch guards unwind to its landing pad.
void connectLandingPad(LLVM::CondBrOp branch, Symbols &symbols);

} // namespace gomlir::lowering::to_llvm

#endif // GOMLIR_LIB_CONVERSION_GOSSATOLLVM_STEPS_H
