// What inlining a function costs, and what it may gain.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_INLINECOST_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_INLINECOST_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"

#include <optional>

namespace gomlir::go {

/// A bit for each of the first parameters of a function.
using ParamSet = uint16_t;
inline constexpr unsigned trackedParams = sizeof(ParamSet) * 8;

inline bool contains(ParamSet set, size_t index) {
  return index < trackedParams && (set >> index & 1) != 0;
}

struct InlineProfile {
  /// Roughly, machine instructions.
  uint32_t cost = 0;
  /// The parameters through which the function calls.
  ParamSet called = 0;
  /// Those that it and its callees do nothing with but call.
  ParamSet onlyCalled = 0;
  /// Those of `onlyCalled` that are called in a loop or a recursion.
  ParamSet oftenCalled = 0;
  bool isInlinable = false;
  /// Whether it returns storage that a caller might keep on its stack.
  bool returnsStorage = false;
  bool isHot = false;
  bool isAlwaysInlined = false;
};

/// Gives the profile of a function, unless that is unknown or being made.
using ProfileOracle =
    llvm::function_ref<std::optional<InlineProfile>(mlir::FlatSymbolRefAttr)>;

struct CallSite {
  mlir::ValueRange args;
  /// Null for a call by name.
  ClosureOp closure;
  bool inLoop = false;
  /// On the way to a panic, or in code that runs once.
  bool isCold = false;
  bool isHot = false;
};

unsigned costOf(FuncOp function, Layouts &layouts);

InlineProfile profileOf(FuncOp function, Layouts &layouts,
                        ProfileOracle profileOfCallee);

/// Whether an argument shows whom a call through it, or through a field of it,
/// would reach.
bool revealsCallee(mlir::Value arg);

/// `budget` is the highest cost at an ordinary call.
bool isWorthInlining(const InlineProfile &callee, const CallSite &site,
                     unsigned budget);

/// Whether some call in another package could make use of the body.
bool isWorthExporting(const InlineProfile &callee, unsigned budget);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_INLINECOST_H
