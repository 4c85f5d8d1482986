#include "lib/Pipeline/Pipeline.h"

#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/Transforms/Passes.h"
#include "dialects/Go/Transforms/Summary.h"
#include "dialects/GoRT/IR/GoRTOps.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Conversion/Passes.h"
#include "lib/Pipeline/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"

#include <deque>

using namespace mlir;

namespace gomlir {

#define GEN_PASS_DEF_OPTIMIZE
#include "lib/Pipeline/Passes.h.inc"

static unsigned inlineBudget(const PipelineOptions &options) {
  constexpr std::array<unsigned, 4> budgets = {0, 24, 64, 128};
  constexpr unsigned budgetForSize = 10;
  if (options.inlineBudget && options.optLevel > 0)
    return *options.inlineBudget;
  unsigned budget =
      budgets[std::min<size_t>(options.optLevel, budgets.size() - 1)];
  return options.favorsSize ? std::min(budget, budgetForSize) : budget;
}

/// What all conversions need. Calls are wrapped before anything is optimised,
/// so that all copies of a shared wrapper have the same captures.
static void addPreparation(OpPassManager &passes) {
  passes.addPass(go::createFlatten());
  passes.addPass(go::createWrapCalls());
}

/// Adds the passes that lead to `stage` from the one before.
static void addStep(OpPassManager &passes, Stage stage,
                    const PipelineOptions &options) {
  const CustomPasses &custom = options.custom;
  auto addOptional = [&](std::unique_ptr<Pass> pass) {
    if (custom.isEnabled(pass->getArgument()))
      passes.addPass(std::move(pass));
  };
  switch (stage) {
  case Stage::Go:
  case Stage::LLVMIR:
    return;
  case Stage::Flat:
    addPreparation(passes);
    addOptional(go::createPromote());
    return addOptional(go::createSimplify());
  case Stage::Inlined:
    if (options.optLevel > 0)
      addOptional(go::createInline(
          {inlineBudget(options), custom.isEnabled("go-devirtualize"),
           custom.isEnabled("go-simplify"), custom.isEnabled("go-promote"),
           options.explains},
          options.loadSummary));
    return;
  case Stage::Optimized:
    addOptional(go::createRemoveUnused());
    return addOptional(
        go::createEscapeAnalysis({options.explains}, options.loadSummary));
  case Stage::GoRT:
    addPreparation(passes);
    return passes.addPass(createConvertGoToGoRT());
  case Stage::GoSSA:
    passes.addPass(createConvertGoToGoSSA());
    if (options.optLevel > 0 &&
        (options.defaultScheduleBits != 0 || !options.schedules.isEmpty()))
      addOptional(schedule::createSchedule(
          {.hasDefault = options.defaultScheduleBits != 0,
           .vectorBits = options.defaultScheduleBits,
           .explains = options.explains},
          options.schedules));
    return;
  case Stage::LLVMDialect:
    passes.addPass(schedule::createLowerNests());
    return passes.addPass(createConvertGoSSAToLLVM());
  }
}

static void addSteps(OpPassManager &passes, Stage first, Stage last,
                     const PipelineOptions &options) {
  for (Stage stage : llvm::enum_seq_inclusive(
           first, last, llvm::force_iteration_on_noniterable_enum)) {
    addStep(passes, stage, options);
    for (const CustomPasses::Addition &added : options.custom.getAdditions())
      if (added.stage == stage &&
          failed(parsePassPipeline(added.pipeline, passes)))
        llvm_unreachable("it parsed when it was added");
  }
}

template <Stage Last>
static void addLowering(OpPassManager &passes) {
  addSteps(passes, Stage::GoRT, Last, {});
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
struct OptimizePass : impl::OptimizeBase<OptimizePass> {
  using Base::Base;

  void runOnOperation() override {
    PipelineOptions options{.optLevel = level};
    for (const std::string &pass : disabled) {
      if (llvm::Error error = options.custom.disable(pass)) {
        emitError(getOperation().getLoc(), llvm::toString(std::move(error)));
        return signalPassFailure();
      }
    }
    if (isLowered(getOperation()))
      return;
    OpPassManager passes(ModuleOp::getOperationName());
    addSteps(passes, Stage::Go, Stage::Optimized, options);
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }
};

/// Has a crash name the pass, and the function if the pass is given one. The
/// context must have no threads.
class PassTracer : public PassInstrumentation {
  struct Trace : go::FunctionTrace {
    Trace(Pass *pass, Operation *op)
        : FunctionTrace(op), pass(pass), isNested(!isa<ModuleOp>(op)) {}

    void print(raw_ostream &os) const override {
      StringRef name = pass->getArgument();
      os << "running " << (name.empty() ? pass->getName() : name)
         << (isNested ? ' ' : '\n');
      if (isNested)
        FunctionTrace::print(os);
    }

    Pass *pass;
    bool isNested;
  };

  void runBeforePass(Pass *pass, Operation *op) override {
    traces.emplace_back(pass, op);
  }
  void runAfterPass(Pass *, Operation *) override { traces.pop_back(); }
  void runAfterPassFailed(Pass *, Operation *) override { traces.pop_back(); }

  std::deque<Trace> traces;
};

} // namespace

void registerLoweringPipelines() {
  PassPipelineRegistration<>("go-to-gort",
                             "Replace the go ops that need the runtime",
                             addLowering<Stage::GoRT>);
  PassPipelineRegistration<>("go-to-gossa", "Replace all go ops and Go types",
                             addLowering<Stage::GoSSA>);
  PassPipelineRegistration<>("go-to-llvm",
                             "Take IR of any stage to the LLVM dialect",
                             addLowering<Stage::LLVMDialect>);
}

static LogicalResult run(ModuleOp module, Stage first, Stage last,
                         const PipelineOptions &options) {
  auto passes = PassManager::on<ModuleOp>(module.getContext(),
                                          PassManager::Nesting::Implicit);
  passes.enableVerifier(options.verify);
  if (options.timing)
    passes.enableTiming(*options.timing);
  // MLIR survives a crash by jumping out of the pass, past any trace.
  if (!options.reproducer.empty())
    passes.enableCrashReproducerGeneration(options.reproducer);
  else if (!module.getContext()->isMultithreadingEnabled())
    passes.addInstrumentation(std::make_unique<PassTracer>());
  addSteps(passes, first, last, options);
  return passes.run(module);
}

LogicalResult optimize(ModuleOp module, const PipelineOptions &options,
                       Stage last) {
  return isLowered(module) ? success() : run(module, Stage::Go, last, options);
}

LogicalResult lower(ModuleOp module, const PipelineOptions &options,
                    Stage last) {
  return run(module, Stage::GoRT, last, options);
}

std::string exportSummary(ModuleOp module, const PipelineOptions &options) {
  return go::exportSummary(module, inlineBudget(options));
}

std::unique_ptr<llvm::Module> lowerToLLVM(ModuleOp module,
                                          llvm::LLVMContext &context,
                                          const PipelineOptions &options) {
  if (failed(lower(module, options, Stage::LLVMDialect)))
    return nullptr;
  auto path = module->getAttrOfType<StringAttr>(go::GoDialect::packageAttrName);
  std::unique_ptr<llvm::Module> lowered =
      translateModuleToLLVMIR(module, context, path ? path.getValue() : "main",
                              /*disableVerification=*/!options.verify);
  // Within the IR, this reaches both the code generator and the object's key.
  for (std::string pass : {"predict-dispatch", "version-loops"})
    if (lowered && !options.custom.isEnabled("go-" + pass))
      lowered->addModuleFlag(llvm::Module::Max, "go-no-" + pass, 1);
  return lowered;
}

} // namespace gomlir
