#ifndef GOMLIR_LIB_SCHEDULE_PASSES_H
#define GOMLIR_LIB_SCHEDULE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <functional>
#include <string>
#include <vector>

namespace gomlir::schedule {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "lib/Schedule/Passes.h.inc"

/// Adds the dialects of kernels, and the transform dialect with our steps.
void registerDialects(mlir::DialectRegistry &registry);

/// A loop to tile together with those within it.
struct Tiling {
  /// Whether a position lies in the loop's header.
  std::function<bool(mlir::FileLineColLoc)> isInHeader;
  std::vector<int64_t> sizes;
  /// If there is one, it is called if the loops can be tiled, and they are not.
  std::function<void()> onPossible;
};

/// What a build asks of `go-schedule` beyond its options.
struct Requests {
  bool isEmpty() const {
    return script.getBufferSize() == 0 && tilings.empty();
  }

  /// Stands for the option `file`, unless it is empty.
  llvm::MemoryBufferRef script;
  std::vector<Tiling> tilings;
};

std::unique_ptr<mlir::Pass> createSchedule(ScheduleOptions options,
                                           Requests requests);

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_PASSES_H
