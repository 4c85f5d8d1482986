// Which storage must be on the heap, and what functions keep of their
// arguments.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_ESCAPEANALYSIS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_ESCAPEANALYSIS_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

/// What `go-escape-analysis` decides for a module, structured or flat, without
/// changing it. Nothing is inlined first, and a declaration that has no `leaks`
/// keeps all that it is given; so a build may put more on the stack.
class EscapeAnalysis {
public:
  explicit EscapeAnalysis(mlir::Operation *module);

  /// Whether an op makes storage, and that must be on the heap.
  bool escapes(mlir::Operation *op) const { return escaping.contains(op); }

  /// Whether what a parameter refers to, at any depth, may reach the heap.
  bool leaksToHeap(FuncOp function, unsigned parameter) const;
  /// Whether it may reach a result, either directly or by way of the heap.
  bool leaksToResult(FuncOp function, unsigned parameter,
                     unsigned result) const;

private:
  bool leaksTo(FuncOp function, unsigned parameter, unsigned index) const;

  llvm::DenseSet<mlir::Operation *> escaping;
  llvm::DenseMap<mlir::Operation *, mlir::ArrayAttr> leaks;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_ESCAPEANALYSIS_H
