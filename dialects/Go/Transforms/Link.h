// Several packages as one module.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_LINK_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_LINK_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace gomlir::go {

/// Moves the symbols of `packages`, which are in the go dialect, into
/// `program`, which may be empty. A definition replaces declarations, and of
/// what several packages define alike one copy stays. The paths of `packages`
/// are appended to `go.packages`, which is the order of initialisation.
llvm::LogicalResult
linkModules(mlir::ModuleOp program,
            llvm::MutableArrayRef<mlir::OwningOpRef<mlir::ModuleOp>> packages);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_LINK_H
