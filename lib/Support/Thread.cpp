#include "lib/Support/Thread.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <memory>
#include <optional>
#include <vector>

namespace gomlir {

/// Lets a crash be reported even if it is an overflow of the stack.
static void runWithSignalStack(llvm::function_ref<void()> function) {
  constexpr size_t size = 1 << 20;
  auto memory = std::make_unique_for_overwrite<char[]>(size);
  stack_t ours{.ss_sp = memory.get(), .ss_size = size};
  stack_t earlier;
  sigaltstack(&ours, &earlier);
  function();
  sigaltstack(&earlier, nullptr);
}

llvm::thread startCompilerThread(std::function<void()> function) {
  constexpr std::optional<unsigned> stackSize = 1U << 30;
  return llvm::thread(stackSize, [function = std::move(function)] {
    runWithSignalStack(function);
  });
}

void forEachInParallel(size_t count, unsigned threads,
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

llvm::Error tryEachInParallel(size_t count, unsigned threads,
                              llvm::function_ref<llvm::Error(size_t)> work) {
  std::vector<std::optional<llvm::Error>> results(count);
  forEachInParallel(count, threads,
                    [&](size_t index) { results[index].emplace(work(index)); });
  llvm::Error all = llvm::Error::success();
  for (std::optional<llvm::Error> &result : results)
    all = llvm::joinErrors(std::move(all), std::move(*result));
  return all;
}

} // namespace gomlir
