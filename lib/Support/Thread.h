// The compiler's threads.

#ifndef GOMLIR_LIB_SUPPORT_THREAD_H
#define GOMLIR_LIB_SUPPORT_THREAD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/thread.h"

#include <functional>

namespace gomlir {

/// Starts a thread with room to recurse over the deepest tree that the parser
/// accepts. Only the pages that it touches cost memory.
llvm::thread startCompilerThread(std::function<void()> function);

/// Calls `work` on the numbers below `count`, in order, on up to `threads`
/// threads. The calling thread is one of them.
void forEachInParallel(size_t count, unsigned threads,
                       llvm::function_ref<void(size_t)> work);

/// The same, and gives all errors in the order of their numbers.
llvm::Error tryEachInParallel(size_t count, unsigned threads,
                              llvm::function_ref<llvm::Error(size_t)> work);

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_THREAD_H
