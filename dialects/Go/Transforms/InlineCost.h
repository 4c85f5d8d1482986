// What inlining a function costs, and what it may gain.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_INLINECOST_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_INLINECOST_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"

#include <optional>

namespace gomlir::go {

struct InlineProfile {
  /// Roughly, machine instructions.
  uint32_t cost = 0;
  /// A bit for each of the first parameters through which the function calls.
  uint16_t calledParams = 0;
  /// Whether it returns storage that a caller might keep on its stack.
  bool returnsStorage = false;
};

struct CallSite {
  mlir::ValueRange args;
  /// Null for a call by name.
  ClosureOp closure;
  bool inLoop = false;
  /// On the way to a panic, or in code that runs once.
  bool isCold = false;
};

unsigned costOf(FuncOp function, Layouts &layouts);

/// Nothing if the function is never inlined.
std::optional<InlineProfile> profileOf(FuncOp function, Layouts &layouts);

/// `budget` is the highest cost at an ordinary call.
bool isWorthInlining(const InlineProfile &callee, const CallSite &site,
                     unsigned budget);

/// Whether some call in another package could be worth inlining.
bool isWorthExporting(const InlineProfile &callee, unsigned budget);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_INLINECOST_H
