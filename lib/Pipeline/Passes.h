// The passes that are not of one dialect.

#ifndef GOMLIR_LIB_PIPELINE_PASSES_H
#define GOMLIR_LIB_PIPELINE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include <string>

namespace gomlir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "lib/Pipeline/Passes.h.inc"

/// Registers `go-to-gort`, `go-to-gossa` and `go-to-llvm`. It is part of
/// `registerPasses`.
void registerLoweringPipelines();

/// If the pass is `go-apply-pdll`, compiles its rewrites and appends them to
/// `description`. Errors go to the context's handler.
llvm::LogicalResult describeRewrites(mlir::Pass &pass,
                                     mlir::MLIRContext &context,
                                     std::string &description);

} // namespace gomlir

#endif // GOMLIR_LIB_PIPELINE_PASSES_H
