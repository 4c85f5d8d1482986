#ifndef GOMLIR_SUPPORT_THREAD_H
#define GOMLIR_SUPPORT_THREAD_H

#include "llvm/Support/thread.h"

#include <optional>
#include <utility>

namespace gomlir {

/// Starts a thread with room to recurse over the deepest tree that the parser
/// accepts. Only the pages that it touches cost memory.
template <typename Function>
llvm::thread startCompilerThread(Function &&function) {
  constexpr std::optional<unsigned> stackSize = 1U << 30;
  return llvm::thread(stackSize, std::forward<Function>(function));
}

} // namespace gomlir

#endif // GOMLIR_SUPPORT_THREAD_H
