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

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_REWRITES_H
