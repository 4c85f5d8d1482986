// Which ops and functions may panic, and which may block.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_EFFECTANALYSIS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_EFFECTANALYSIS_H

#include "dialects/Go/Analysis/CallGraphAnalysis.h"

namespace gomlir::go {

/// Follows an effect from callees to callers, on one goroutine. A callee that
/// is unknown or only declared has the effect, unless `matchSyncCall` knows
/// better. What a deferred call does counts for its `go.defer` and for the op
/// that runs it.
class EffectAnalysis {
public:
  /// The first op in `op`, or `op` itself, that has the effect or calls
  /// something that has it. Null if there is none.
  mlir::Operation *findCause(mlir::Operation *op) const;

protected:
  /// `isSource` tells whether an op has the effect, apart from its callees.
  EffectAnalysis(mlir::Operation *module, const CallGraphAnalysis &graph,
                 llvm::function_ref<bool(mlir::Operation *)> isSource);

private:
  /// Ops, and the declarations of functions.
  llvm::DenseSet<mlir::Operation *> causes;
};

class PanicAnalysis : public EffectAnalysis {
public:
  PanicAnalysis(mlir::Operation *module, mlir::AnalysisManager &analyses);
  PanicAnalysis(mlir::Operation *module, const CallGraphAnalysis &graph);

  /// Whether a panic may start while an op or a function runs, even one that is
  /// then recovered from. Fatal errors, such as lack of memory, do not count.
  bool mayPanic(mlir::Operation *op) const { return findCause(op); }
};

class BlockingAnalysis : public EffectAnalysis {
public:
  BlockingAnalysis(mlir::Operation *module, mlir::AnalysisManager &analyses);
  BlockingAnalysis(mlir::Operation *module, const CallGraphAnalysis &graph);

  /// Whether an op or a function may wait for another goroutine or for the
  /// outside. A loop that spins does not count.
  bool mayBlock(mlir::Operation *op) const { return findCause(op); }
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_EFFECTANALYSIS_H
