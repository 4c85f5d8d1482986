// `gomlir tune` starts the autotuner, which is written in Python.

#include "lib/Driver/Commands.h"
#include "lib/Support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace gomlir::driver {

llvm::Error runTune(Session &session, Arguments arguments) {
  const std::string library = session.env.getLibraryFolder().str();
  std::string python = getEnvironmentVariable("GOMLIR_PYTHON").str();
  if (std::string own = joinPath(library, "venv/bin/python");
      python.empty() && llvm::sys::fs::can_execute(own))
    python = own;
  auto found = findProgram(python.empty() ? "python3" : python);
  if (!found)
    return llvm::createStringError(
        "the tuner needs Python 3.11; set GOMLIR_PYTHON");
  std::vector<std::string> words = {
      *found, "-B", joinPath(library, "python/gomlir_tuner"),
      llvm::sys::fs::getMainExecutable(nullptr, nullptr)};
  llvm::append_range(words, arguments);
  return becomeProgram(words);
}

} // namespace gomlir::driver
