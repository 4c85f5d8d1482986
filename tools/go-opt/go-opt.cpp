// mlir-opt with our dialects and passes.

#include "lib/Pipeline/Pipeline.h"
#include "lib/Support/Thread.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/CommandLine.h"

/// Positions are part of a program's meaning: `runtime.Caller` gives them.
static void printLocationsByDefault() {
  mlir::registerAsmPrinterCLOptions();
  static_cast<llvm::cl::opt<bool> *>(
      llvm::cl::getRegisteredOptions()["mlir-print-debuginfo"])
      ->setInitialValue(true);
}

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  gomlir::registerDialects(registry);
  gomlir::registerPasses();
  mlir::registerTransformsPasses();
  printLocationsByDefault();

  int status = 0;
  gomlir::startCompilerThread([&] {
    status = mlir::asMainReturnCode(
        mlir::MlirOptMain(argc, argv, "Go optimizer\n", registry));
  }).join();
  return status;
}
