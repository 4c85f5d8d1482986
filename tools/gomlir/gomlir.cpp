#include "lib/Driver/Driver.h"
#include "lib/Support/Interrupt.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int argc, char **argv) {
  gomlir::handleInterrupts();
  llvm::InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  llvm::setBugReportMsg("gomlir crashed, which is a bug whatever its input.\n");
  return gomlir::driver::runDriver(
      std::vector<std::string>(argv + 1, argv + argc));
}
