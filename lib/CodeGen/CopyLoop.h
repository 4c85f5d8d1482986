#ifndef GOMLIR_LIB_CODEGEN_COPYLOOP_H
#define GOMLIR_LIB_CODEGEN_COPYLOOP_H

#include "llvm/Analysis/LoopInfo.h"

namespace gomlir::codegen {

struct LoopCopy {
  llvm::BasicBlock *header;
  /// Null unless the loop has just one.
  llvm::BasicBlock *latch;
};

/// Copies a loop in LCSSA form. The copy is entered if `condition` holds, which
/// is taken to be rare. No analysis is updated.
LoopCopy copyLoop(const llvm::Loop &loop, llvm::Value *condition,
                  llvm::StringRef suffix);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_COPYLOOP_H
