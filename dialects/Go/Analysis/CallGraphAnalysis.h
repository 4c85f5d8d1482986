// Who calls whom, through interfaces and closures too, and on which goroutines.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CALLGRAPHANALYSIS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CALLGRAPHANALYSIS_H

#include "dialects/Go/Analysis/PointsToAnalysis.h"
#include "mlir/Pass/AnalysisManager.h"
#include "llvm/ADT/SetVector.h"

namespace gomlir::go {

/// A *call* is a `go.call`, `go.call_indirect`, `go.iface.call`, `go.defer` or
/// `go.go`. A `go.call` of `Once.Do`, `WaitGroup.Go` or an `AfterFunc` has the
/// function that it is given as a further callee.
///
/// `mlir::CallGraph` also works on flat functions, but follows only `go.call`.
class CallGraphAnalysis {
public:
  CallGraphAnalysis(mlir::Operation *module, mlir::AnalysisManager &analyses);
  CallGraphAnalysis(mlir::Operation *module, const PointsToAnalysis &pointsTo);

  /// The calls in a function, in order.
  llvm::ArrayRef<mlir::Operation *> getCalls(FuncOp function) const;
  const Callees &getCallees(mlir::Operation *call) const;

  /// The calls that are known to reach a function.
  llvm::ArrayRef<mlir::Operation *> getCallers(FuncOp function) const;
  /// Whether outside code, or a call with unknown callees, may reach it too.
  bool hasUnknownCallers(FuncOp function) const;

  /// Whether the call is a go statement, or hands a function to a goroutine.
  static bool startsGoroutine(mlir::Operation *call);

  /// The goroutines that may run a function, each as the call that starts it.
  /// Null stands for any that an unknown caller is on, such as the main one.
  llvm::ArrayRef<mlir::Operation *> getGoroutines(FuncOp function) const;

private:
  struct Node {
    llvm::SmallVector<mlir::Operation *> calls;
    llvm::SmallVector<mlir::Operation *> callers;
    llvm::SetVector<mlir::Operation *> goroutines;
    bool hasUnknownCallers = false;
  };

  const Node &getNode(FuncOp function) const;
  void addGoroutine(FuncOp function, mlir::Operation *start);

  llvm::DenseMap<mlir::Operation *, Node> nodes;
  llvm::DenseMap<mlir::Operation *, Callees> callees;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CALLGRAPHANALYSIS_H
