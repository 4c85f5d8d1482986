#include "lib/Conversion/Support/Arch.h"

#include "dialects/Go/IR/GoTypes.h"

using namespace mlir;

namespace gomlir::lowering {

FailureOr<Arch> getArch(ModuleOp module) {
  auto name = module->getAttrOfType<StringAttr>(go::GoDialect::archAttrName);
  if (!name || name == "amd64")
    return Arch::AMD64;
  if (name == "arm64")
    return Arch::ARM64;
  if (name == "riscv64")
    return Arch::RISCV64;
  return emitError(module.getLoc(), "unsupported architecture ") << name;
}

} // namespace gomlir::lowering
