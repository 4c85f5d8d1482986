// What each pointer, slice, map, channel, function and interface may refer to.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_POINTSTOANALYSIS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_POINTSTOANALYSIS_H

#include "dialects/Go/IR/GoOps.h"
#include "mlir/Analysis/AliasAnalysis.h"

#include <memory>

namespace gomlir::go {

/// The objects that a value may refer to.
struct Referents {
  /// The ops that make them, or their `go.global`s, without repeats.
  llvm::SmallVector<mlir::Operation *> sites;
  /// Also any object that is made outside the module, or is exposed.
  bool hasUnknown = false;
};

/// The functions that a call may reach.
struct Callees {
  /// Declarations too, though nothing is known of what those do.
  llvm::SmallVector<FuncOp> functions;
  /// Also any function that is outside the module, or is exposed.
  bool hasUnknown = false;
};

/// An inclusion-based analysis of a module of the go dialect, structured or
/// flat. It tells fields apart, but not elements, callers or the order of ops.
///
/// What code outside the module can reach is *exposed*: what is passed to it or
/// converted to `unsafe.Pointer`, and the symbols that it can link to.
class PointsToAnalysis {
public:
  explicit PointsToAnalysis(mlir::Operation *module);
  PointsToAnalysis(PointsToAnalysis &&) noexcept;
  ~PointsToAnalysis();

  /// For a struct or an array, those of all its parts.
  Referents getReferents(mlir::Value value) const;

  /// Whether outside code may reach some part of an object of this site, or may
  /// call this `go.func`.
  bool isExposed(mlir::Operation *site) const;

  /// Empty for an op that calls nothing. See also `CallGraphAnalysis`.
  Callees getCallees(mlir::Operation *call) const;

  /// With these two, it is an implementation for `mlir::AliasAnalysis`.
  mlir::AliasResult alias(mlir::Value lhs, mlir::Value rhs) const;
  mlir::ModRefResult getModRef(mlir::Operation *op, mlir::Value location) const;

private:
  class Solver;
  std::unique_ptr<Solver> solver;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_POINTSTOANALYSIS_H
