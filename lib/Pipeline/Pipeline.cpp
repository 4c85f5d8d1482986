#include "lib/Pipeline/Pipeline.h"

#include "dialects/Go/Analysis/Passes.h"
#include "dialects/Go/Transforms/Passes.h"
#include "dialects/Go/Transforms/Summary.h"
#include "dialects/GoRT/IR/GoRTOps.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Conversion/GoSSAToLLVM/Translation.h"
#include "lib/Conversion/Passes.h"
#include "lib/Pipeline/FormatVersion.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"

using namespace mlir;

namespace gomlir {

static unsigned inlineBudget(unsigned optLevel) {
  constexpr std::array<unsigned, 4> budgets = {0, 24, 64, 128};
  return budgets[std::min<size_t>(optLevel, budgets.size() - 1)];
}

/// What all conversions need. Calls are wrapped before anything is optimised,
/// so that all copies of a shared wrapper have the same captures.
static void addPreparation(OpPassManager &passes) {
  passes.addPass(go::createFlatten());
  passes.addPass(go::createWrapCalls());
}

static void addGoToGoRT(OpPassManager &passes) {
  addPreparation(passes);
  passes.addPass(createConvertGoToGoRT());
}

static void addGoToGoSSA(OpPassManager &passes) {
  addGoToGoRT(passes);
  passes.addPass(createConvertGoToGoSSA());
}

static void addGoToLLVM(OpPassManager &passes) {
  addGoToGoSSA(passes);
  passes.addPass(createConvertGoSSAToLLVM());
}

static bool isLowered(ModuleOp module) {
  auto check = [](Operation *op) {
    return isa_and_present<gort::GoRTDialect, gossa::GoSSADialect,
                           LLVM::LLVMDialect>(op->getDialect())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return module.walk(check).wasInterrupted();
}

namespace {

/// A pass rather than a list of them, since it must look at the stage first.
struct OptimizePass : PassWrapper<OptimizePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OptimizePass)

  OptimizePass() = default;
  OptimizePass(const OptimizePass &other)
      : PassWrapper(other), loader(other.loader) {}

  StringRef getArgument() const override { return "go-optimize"; }
  StringRef getDescription() const override {
    return "Run the passes on the go dialect that a build runs";
  }

  void runOnOperation() override {
    if (isLowered(getOperation()))
      return;
    OpPassManager passes(ModuleOp::getOperationName());
    addPreparation(passes);
    passes.addPass(go::createPromote());
    passes.addPass(go::createSimplify());
    if (level > 0)
      passes.addPass(go::createInline({inlineBudget(level)}, loader));
    passes.addPass(go::createRemoveUnused());
    passes.addPass(go::createEscapeAnalysis(loader));
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }

  Option<unsigned> level{*this, "level", llvm::cl::desc("From 0 to 3"),
                         llvm::cl::init(2)};
  go::SummaryLoader loader;
};

} // namespace

void registerDialects(DialectRegistry &registry) {
  registry.insert<go::GoDialect, gort::GoRTDialect, gossa::GoSSADialect,
                  arith::ArithDialect, cf::ControlFlowDialect,
                  LLVM::LLVMDialect, math::MathDialect>();
  registerFormatVersion(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  lowering::to_llvm::registerTranslation(registry);
}

void registerPasses() {
  go::registerGoPasses();
  go::registerGoAnalysisPasses();
  registerConversionPasses();
  PassRegistration<OptimizePass>();
  PassPipelineRegistration<>(
      "go-to-gort", "Replace the go ops that need the runtime", addGoToGoRT);
  PassPipelineRegistration<>("go-to-gossa", "Replace all go ops and Go types",
                             addGoToGoSSA);
  PassPipelineRegistration<>(
      "go-to-llvm", "Take IR of any stage to the LLVM dialect", addGoToLLVM);
}

static LogicalResult run(ModuleOp module, const PipelineOptions &options,
                         function_ref<void(OpPassManager &)> addPasses) {
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.enableVerifier(options.verify);
  addPasses(passes);
  return passes.run(module);
}

LogicalResult optimize(ModuleOp module, const PipelineOptions &options) {
  return run(module, options, [&](OpPassManager &passes) {
    auto pass = std::make_unique<OptimizePass>();
    pass->level = options.optLevel;
    pass->loader = options.loadSummary;
    passes.addPass(std::move(pass));
  });
}

std::string exportSummary(ModuleOp module, const PipelineOptions &options) {
  return go::exportSummary(module, inlineBudget(options.optLevel));
}

std::unique_ptr<llvm::Module> lowerToLLVM(ModuleOp module,
                                          llvm::LLVMContext &context,
                                          const PipelineOptions &options) {
  if (failed(run(module, options, addGoToLLVM)))
    return nullptr;
  auto path = module->getAttrOfType<StringAttr>(go::GoDialect::packageAttrName);
  return translateModuleToLLVMIR(module, context,
                                 path ? path.getValue() : "main",
                                 /*disableVerification=*/!options.verify);
}

} // namespace gomlir
