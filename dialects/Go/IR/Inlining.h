// The rules of inlining, which upstream's inliner and ours share.

#ifndef GOMLIR_DIALECTS_GO_IR_INLINING_H
#define GOMLIR_DIALECTS_GO_IR_INLINING_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

/// Whether a function means the same without a frame of its own.
bool canInline(FuncOp callee);

/// Whether `caller` keeps what `//go:nosplit` promises about `callee`.
bool canInlineInto(FuncOp callee, FuncOp caller);

/// The location of an op of `callee` once it is inlined at `call`. Frames nest
/// to the right, and all but the last have their function's name:
/// `callsite("g"(position) at callsite("f"(position) at position))`.
mlir::Location inlinedLocation(mlir::Location op, FuncOp callee,
                               mlir::Location call);

void addInlinerInterface(GoDialect &dialect);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_INLINING_H
