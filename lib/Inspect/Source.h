// The stages before there is any IR.

#ifndef GOMLIR_LIB_INSPECT_SOURCE_H
#define GOMLIR_LIB_INSPECT_SOURCE_H

#include "lib/Inspect/Report.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gomlir::inspect {

/// Gives the files that may hold code whose positions name `file`. Their
/// identifiers are the names that the compiler knew them by.
using SourceFinder =
    llvm::function_ref<std::vector<std::unique_ptr<llvm::MemoryBuffer>>(
        llvm::StringRef file)>;

/// Puts two stages before those of the report: the source of the function and
/// of all that was inlined into it, and the function's syntax tree.
void addSourceStages(Report &report, SourceFinder findSources);

} // namespace gomlir::inspect

#endif // GOMLIR_LIB_INSPECT_SOURCE_H
