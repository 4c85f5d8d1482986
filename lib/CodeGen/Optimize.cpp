#include "lib/CodeGen/Stages.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;

namespace gomlir::codegen {

static ModulePassManager buildPipeline(PassBuilder &builder,
                                       const Options &options) {
  const unsigned optLevel = options.optLevel;
  ModulePassManager passes;
  addEarlySanitizerPasses(passes, options.sanitizer);
  passes.addPass(createModuleToFunctionPassAdaptor(MarkUntracedPass()));
  if (optLevel == 0) {
    passes.addPass(GlobalDCEPass());
  } else {
    const OptimizationLevel levels[] = {
        OptimizationLevel::O1, OptimizationLevel::O2, OptimizationLevel::O3};
    passes.addPass(createModuleToFunctionPassAdaptor(EndLifetimesPass()));
    if (optLevel >= 2)
      builder.registerVectorizerStartEPCallback(
          [](FunctionPassManager &functionPasses, OptimizationLevel) {
            functionPasses.addPass(VersionLoopsPass());
          });
    passes.addPass(builder.buildPerModuleDefaultPipeline(levels[optLevel - 1]));
    passes.addPass(createModuleToFunctionPassAdaptor(PredictDispatchPass()));
    passes.addPass(createModuleToFunctionPassAdaptor(SearchHugeSwitchesPass()));
  }
  passes.addPass(ExpandDeferFramesPass());
  passes.addPass(ScrubVariablesPass());
  passes.addPass(SafepointsPass(/*analyzeLoops=*/optLevel > 0));
  passes.addPass(createModuleToFunctionPassAdaptor(WriteBarriersPass()));
  if (optLevel > 0 && options.sanitizer < Sanitizer::Address)
    passes.addPass(createModuleToFunctionPassAdaptor(ExpandAllocationsPass()));
  addLateSanitizerPasses(passes, options.sanitizer);
  return passes;
}

void optimize(Module &module, TargetMachine &machine, const Options &options) {
  const unsigned optLevel = options.optLevel;
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = optLevel >= 2;
  tuning.SLPVectorization = optLevel >= 2;
  tuning.LoopUnrolling = optLevel >= 2;
  tuning.CallGraphProfile = false;

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  StandardInstrumentations instrumentations(module.getContext(),
                                            /*DebugLogging=*/false);
  instrumentations.registerCallbacks(callbacks, &modules);
  // A hint about a loop is no promise.
  callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef pass, const Any &) {
        return pass != "WarnMissedTransformationsPass";
      });
  std::optional<PGOOptions> counts;
  if (options.countsEdges || !options.countsPath.empty())
    counts.emplace(options.countsPath, /*CSProfileGenFile=*/"",
                   /*ProfileRemappingFile=*/"", /*MemoryProfile=*/"",
                   options.countsEdges ? PGOOptions::IRInstr
                                       : PGOOptions::IRUse);
  PassBuilder builder(&machine, tuning, counts, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  buildPipeline(builder, options).run(module, modules);
}

} // namespace gomlir::codegen
