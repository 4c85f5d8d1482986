// The stages from the go dialect to LLVM IR, as every tool runs them. Errors go
// to the diagnostic handler of the module's context.

#ifndef GOMLIR_LIB_PIPELINE_PIPELINE_H
#define GOMLIR_LIB_PIPELINE_PIPELINE_H

#include "lib/Pipeline/Stage.h"
#include "lib/Schedule/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Support/Timing.h"

#include <functional>
#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace gomlir {

/// Adds the dialects of all stages, and their translation to LLVM IR.
void registerDialects(mlir::DialectRegistry &registry);

/// Registers our passes and pipelines, and those of upstream's passes that are
/// safe on our IR. Later calls do nothing. The functions below do not need
/// this.
void registerPasses();

struct PipelineOptions {
  /// From 0 to 3.
  unsigned optLevel = 2;
  /// Whether to verify the IR after each pass.
  bool verify = false;
  /// Gives what `exportSummary` gave for the package with this import path,
  /// which may be an indirect import, or nothing if there is no such package.
  /// The bytes must stay valid until `optimize` returns. May be null.
  std::function<llvm::StringRef(llvm::StringRef path)> loadSummary;
  CustomPasses custom;
  /// If there is one, each pass is timed within it.
  mlir::TimingScope *timing = nullptr;
  /// If a pass fails or crashes, the input and the pipeline go to this file.
  std::string reproducer;
  /// Whether to remark on what is inlined and what escapes.
  bool explains = false;
  /// Whether to inline only what is no larger than its call.
  bool favorsSize = false;
  /// Stands for the budget that the level gives the inliner.
  std::optional<unsigned> inlineBudget;
  schedule::Requests schedules;
  /// Unless it is zero, nests get the default schedule for vectors of this
  /// size.
  unsigned defaultScheduleBits = 0;
};

/// Takes IR as it was generated to a stage up to `Optimized`, which is needed
/// at every level. It leaves IR of a later stage as it is.
llvm::LogicalResult optimize(mlir::ModuleOp module,
                             const PipelineOptions &options,
                             Stage last = Stage::Optimized);

/// Gives what importers need to optimise calls into an optimised package, and
/// makes what that refers to linkable: so call it before `lowerToLLVM`.
std::string exportSummary(mlir::ModuleOp module,
                          const PipelineOptions &options);

/// Takes IR to a stage from `GoRT` to `LLVMDialect`.
llvm::LogicalResult lower(mlir::ModuleOp module, const PipelineOptions &options,
                          Stage last);

/// Runs `go-to-llvm` on IR of any stage and translates it. Null on failure.
std::unique_ptr<llvm::Module> lowerToLLVM(mlir::ModuleOp module,
                                          llvm::LLVMContext &context,
                                          const PipelineOptions &options);

} // namespace gomlir

#endif // GOMLIR_LIB_PIPELINE_PIPELINE_H
