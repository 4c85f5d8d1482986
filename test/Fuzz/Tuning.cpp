// Tuning files.

#include "lib/Tuning/File.h"
#include "test/Fuzz/Fuzzer.h"

#include "llvm/ADT/STLExtras.h"

void gomlir::fuzz(llvm::StringRef input) {
  llvm::Expected<tuning::File> file = tuning::File::parse({input, "t.yaml"});
  if (!file)
    return llvm::consumeError(file.takeError());
  for (const auto &package : llvm::make_second_range(file->packages))
    package.describe();
}
