#ifndef GOMLIR_CODEGEN_THREADSTATE_H
#define GOMLIR_CODEGEN_THREADSTATE_H

#include "llvm/IR/IRBuilder.h"

namespace gomlir::codegen {

/// Loads the word at `offset` (see runtime/Stack/Layout.h) of the running
/// thread's state. The result is stale after the next safepoint, when the
/// goroutine may be on another thread.
llvm::Value *loadThreadState(llvm::IRBuilderBase &builder, unsigned offset,
                             llvm::Type *type);

} // namespace gomlir::codegen

#endif // GOMLIR_CODEGEN_THREADSTATE_H
