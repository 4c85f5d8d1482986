#ifndef GOMLIR_LIB_CODEGEN_THREADSTATE_H
#define GOMLIR_LIB_CODEGEN_THREADSTATE_H

#include "llvm/IR/IRBuilder.h"

namespace gomlir::codegen {

/// A word of the running thread's state, in x86-64 assembly.
struct ThreadStateOperand {
  /// Empty, or an instruction that sets the scratch register.
  std::string setup;
  std::string operand;
};

/// A library learns where its thread-local storage lies only when it is loaded.
ThreadStateOperand addressThreadState(const llvm::Module &module,
                                      unsigned offset, llvm::StringRef scratch);

/// Loads the word at `offset` (see runtime/Stack/Layout.h) of the running
/// thread's state. The result is stale after the next safepoint, when the
/// goroutine may be on another thread.
llvm::Value *loadThreadState(llvm::IRBuilderBase &builder, unsigned offset,
                             llvm::Type *type);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_THREADSTATE_H
