#ifndef GOMLIR_SUPPORT_THREAD_H
#define GOMLIR_SUPPORT_THREAD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/thread.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>
#include <vector>

namespace gomlir {

/// Starts a thread with room to recurse over the deepest tree that the parser
/// accepts. Only the pages that it touches cost memory.
template <typename Function>
llvm::thread startCompilerThread(Function &&function) {
  constexpr std::optional<unsigned> stackSize = 1U << 30;
  return llvm::thread(stackSize, std::forward<Function>(function));
}

/// Calls `work` on the numbers below `count`, in order, on up to `threads`
/// threads. The calling thread is one of them.
inline void forEachInParallel(size_t count, unsigned threads,
                              llvm::function_ref<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  auto takeTurns = [&] {
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  std::vector<llvm::thread> helpers;
  for (size_t i = 1; i < std::min<size_t>(threads, count); ++i)
    helpers.push_back(startCompilerThread(takeTurns));
  takeTurns();
  for (llvm::thread &helper : helpers)
    helper.join();
}

} // namespace gomlir

#endif // GOMLIR_SUPPORT_THREAD_H
