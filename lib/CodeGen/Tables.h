// What the writers of the runtime's tables share.

#ifndef GOMLIR_LIB_CODEGEN_TABLES_H
#define GOMLIR_LIB_CODEGEN_TABLES_H

#include "llvm/CodeGen/AsmPrinter.h"

namespace gomlir::codegen {

/// A section that lives and dies with the function that is being printed, and
/// that the linker puts in the order of the functions.
llvm::MCSection *getSectionBesideFunction(llvm::AsmPrinter &printer,
                                          llvm::StringRef name);

/// Writes an `rt::Relative` that leads to `target`.
void emitRelative(llvm::AsmPrinter &printer, const llvm::MCSymbol *target);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_TABLES_H
