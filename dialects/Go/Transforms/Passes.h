// The passes on the go dialect.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_PASSES_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include <functional>
#include <memory>

namespace gomlir::go {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/Go/Transforms/Passes.h.inc"

/// Gives the summary of the package with an import path, or nothing.
using SummaryLoader = std::function<llvm::StringRef(llvm::StringRef path)>;

/// The passes that can see into other packages.
std::unique_ptr<mlir::Pass> createInline(InlineOptions options,
                                         SummaryLoader loader);
std::unique_ptr<mlir::Pass> createEscapeAnalysis(EscapeAnalysisOptions options,
                                                 SummaryLoader loader);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_PASSES_H
