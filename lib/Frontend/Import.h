// From Go files to the go dialect.

#ifndef GOMLIR_LIB_FRONTEND_IMPORT_H
#define GOMLIR_LIB_FRONTEND_IMPORT_H

#include "lib/Frontend/Frontend.h"
#include "lib/IRGen/IRGen.h"
#include "lib/Load/Environment.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace gomlir {

/// Checks the files that `frontend` has parsed, and translates them. The module
/// is not yet verified; it is null if the front end has errors.
mlir::OwningOpRef<mlir::ModuleOp>
generateIR(mlir::MLIRContext &context, Frontend &frontend,
           const load::Environment &env,
           irgen::Description description = irgen::Description::None);

/// Translates `files` as one package, for the target that the environment
/// names. Imports are read from their source. The module is not yet verified.
/// Hand a failure to `reportError`, of lib/Support/Error.h.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
importGo(mlir::MLIRContext &context, llvm::ArrayRef<std::string> files,
         irgen::Description description = irgen::Description::None);

} // namespace gomlir

#endif // GOMLIR_LIB_FRONTEND_IMPORT_H
