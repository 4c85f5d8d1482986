// The stages in LLVM.

#ifndef GOMLIR_LIB_INSPECT_MACHINE_H
#define GOMLIR_LIB_INSPECT_MACHINE_H

#include "lib/CodeGen/CodeGen.h"
#include "lib/Inspect/Report.h"

namespace gomlir::inspect {

/// Compiles `module`, and adds three stages for the function called `name`: its
/// IR before and after the optimiser, and its assembly.
llvm::Error addMachineStages(Report &report, llvm::Module &module,
                             llvm::StringRef name,
                             const codegen::Target &target,
                             codegen::Options options);

} // namespace gomlir::inspect

#endif // GOMLIR_LIB_INSPECT_MACHINE_H
