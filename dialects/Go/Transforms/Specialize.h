// Copies of functions for arguments whose code is known: a sort for its
// comparison, or the walk of a tree for the body of a loop.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_SPECIALIZE_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_SPECIALIZE_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"

namespace gomlir::go {

class Specializer {
public:
  Specializer(mlir::SymbolTable &symbols, Layouts &layouts)
      : symbols(symbols), layouts(layouts) {}

  /// Redirects a call to a copy of the callee that makes the `known` arguments
  /// itself, and takes their parts instead. Null if a part is too large.
  FuncOp specialize(CallOp call, FuncOp callee, llvm::ArrayRef<unsigned> known);

  bool isCopy(FuncOp function) const { return made.contains(function); }

private:
  mlir::SymbolTable &symbols;
  Layouts &layouts;
  /// By the callee and the ops that make its arguments.
  llvm::DenseMap<mlir::ArrayAttr, FuncOp> copies;
  llvm::DenseSet<mlir::Operation *> made;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_SPECIALIZE_H
