// The work of the passes on one function, for the inliner to interleave.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_REWRITES_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_REWRITES_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"

namespace gomlir::go {

/// Whether the function has a body of blocks, as the rewrites need.
inline bool isFlat(FuncOp function) {
  return !function.isExternal() && !function.getStructured();
}

void simplify(FuncOp function);

/// Each of these returns whether it changed anything.
bool promote(FuncOp function, Layouts &layouts);
bool devirtualize(FuncOp function, mlir::SymbolTable &symbols);

/// Whether a string made from bytes is last used before they could change.
bool canBorrow(StringFromOp conversion);

/// Visits the names of the functions and variables that an op, or any op in its
/// regions, refers to.
void forEachSymbolUse(mlir::Operation *root,
                      llvm::function_ref<void(mlir::StringAttr)> visit);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_REWRITES_H
