// mlir-reduce with our dialects and passes.

#include "lib/Pipeline/Pipeline.h"
#include "lib/Pipeline/Positions.h"
#include "tools/go-reduce/Shrink.h"

#include "mlir/Tools/mlir-reduce/MlirReduceMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  gomlir::registerDialects(registry);
  gomlir::registerPasses();
  gomlir::registerShrinkPass();
  gomlir::printPositionsByDefault();
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  return failed(mlir::mlirReduceMain(argc, argv, context)) ? 1 : 0;
}
