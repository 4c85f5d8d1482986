#ifndef GOMLIR_LIB_ASSEMBLY_ASSEMBLER_H
#define GOMLIR_LIB_ASSEMBLY_ASSEMBLER_H

#include "lib/Assembly/Unit.h"
#include "lib/Load/Package.h"

namespace gomlir::assembly {

/// Runs Go's assembler on a package's `.s` files, with `header` as `go_asm.h`.
/// Each line of a failure reads `place: message`.
llvm::Expected<Unit> assemble(const load::Environment &env,
                              const load::Package &package,
                              llvm::StringRef header);

} // namespace gomlir::assembly

#endif // GOMLIR_LIB_ASSEMBLY_ASSEMBLER_H
