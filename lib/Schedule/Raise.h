// Gives loops of the gossa dialect a second, affine form behind a guard.

#ifndef GOMLIR_LIB_SCHEDULE_RAISE_H
#define GOMLIR_LIB_SCHEDULE_RAISE_H

#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Schedule/Kernel.h"

#include "mlir/IR/SymbolTable.h"

namespace gomlir::schedule {

/// The headers of a function's loops, in the order of the source.
llvm::SmallVector<mlir::Block *> findHeaders(gossa::FuncOp function);

struct RaiseOptions {
  /// The guard fails if a loop whose count is not constant has fewer trips.
  int64_t minTrips = 1;
  /// Whether a guard that fails tells the runtime.
  bool reportsFailure = false;
  /// If there is one, it may change the kernel, and says whether to keep it.
  llvm::function_ref<llvm::LogicalResult(Kernel &)> accept;
};

/// Raises the loops from the one at `first` to the one at `last`, which follow
/// each other, and gives the loops of the kernel. If that fails, it reports the
/// reason and changes nothing.
llvm::FailureOr<llvm::SmallVector<mlir::affine::AffineForOp>>
raise(mlir::Block *first, mlir::Block *last, mlir::SymbolTable &symbols,
      const RaiseOptions &options);

/// Declares a function of package runtime that has no results.
mlir::FlatSymbolRefAttr declareRuntime(mlir::SymbolTable &symbols,
                                       llvm::StringRef name,
                                       mlir::TypeRange params);

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_RAISE_H
