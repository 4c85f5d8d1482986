// CPU profiles in pprof's format, and fitting them to edited source.

#include "lib/Profile/Profile.h"
#include "test/Fuzz/Fuzzer.h"

#include "llvm/ADT/STLExtras.h"

void gomlir::fuzz(llvm::StringRef input) {
  llvm::Expected<profile::Profile> read = profile::Profile::read({input, "p"});
  if (!read)
    return llvm::consumeError(read.takeError());
  for (const std::string &name : read->getFunctionsByHeat()) {
    const profile::FunctionSamples &samples = *read->find(name);
    std::vector<profile::Call> moved;
    for (const auto &[line, callee] : llvm::make_first_range(samples.calls))
      moved.emplace_back((line * 7) % 100, callee);
    samples.align(moved, /*newStart=*/3);
  }
}
