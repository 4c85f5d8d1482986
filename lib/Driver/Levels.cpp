#include "lib/Driver/Levels.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace gomlir::driver {

void favorSize(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration())
      function.addFnAttr(Attribute::OptimizeForSize);
  module.setModuleFlag(Module::Max, "go-no-version-loops", 1U);
}

void allowFloatReordering(Module &module, const StringSet<> &files) {
  // With `nnan` or `ninf`, a NaN or an infinity would be poison.
  FastMathFlags flags;
  flags.setAllowReassoc();
  flags.setAllowContract();
  flags.setAllowReciprocal();
  flags.setNoSignedZeros();
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      const DILocation *location = instruction.getDebugLoc();
      if (isa<FPMathOperator>(instruction) &&
          isa<BinaryOperator>(instruction) && location &&
          files.contains(location->getFilename()))
        instruction.setFastMathFlags(flags);
    }
  }
}

} // namespace gomlir::driver
