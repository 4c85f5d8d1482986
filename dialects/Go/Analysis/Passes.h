// The passes that print analyses, and the check of concurrency.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_PASSES_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace gomlir::go {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/Go/Analysis/Passes.h.inc"

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_PASSES_H
