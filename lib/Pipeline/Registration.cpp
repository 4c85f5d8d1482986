// The dialects and passes that our tools know, and those that plugins add.

#include "lib/Pipeline/Pipeline.h"

#include "dialects/Go/Analysis/Passes.h"
#include "dialects/Go/Transforms/Passes.h"
#include "dialects/GoRT/IR/GoRTOps.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Conversion/GoSSAToLLVM/Translation.h"
#include "lib/Conversion/Passes.h"
#include "lib/Pipeline/FormatVersion.h"
#include "lib/Pipeline/Passes.h"
#include "lib/Pipeline/Positions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/FileSystem.h"

#include <mutex>

using namespace mlir;

namespace gomlir {

void registerDialects(DialectRegistry &registry) {
  registry.insert<go::GoDialect, gort::GoRTDialect, gossa::GoSSADialect,
                  arith::ArithDialect, cf::ControlFlowDialect,
                  LLVM::LLVMDialect, math::MathDialect>();
  schedule::registerDialects(registry);
  registerFormatVersion(registry);
  registerPositionAliases(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  lowering::to_llvm::registerTranslation(registry);
}

/// Our `remove-dead-values` stands for upstream's. `symbol-privatize` is left
/// out, since other packages use what is public.
static void registerUpstreamPasses() {
  registerPass([] { return createCanonicalizerPass(); });
  registerPass([] { return createControlFlowSinkPass(); });
  registerPass([] { return createCSEPass(); });
  registerPass([] { return createInlinerPass(); });
  registerPass([] { return createLocationSnapshot(); });
  registerPass([] { return createLoopInvariantCodeMotionPass(); });
  registerPass([] { return createMem2Reg(); });
  registerPass([] { return createPrintIRPass(); });
  registerPass([] { return createPrintOpGraphPass(); });
  registerPass([] { return createPrintOpStatsPass(); });
  registerPass([] { return createSCCPPass(); });
  registerPass([] { return createSROA(); });
  registerPass([] { return createStripDebugInfoPass(); });
  registerPass([] { return createSymbolDCEPass(); });
}

static void registerAllPasses() {
  go::registerGoPasses();
  go::registerGoAnalysisPasses();
  registerConversionPasses();
  registerPipelinePasses();
  schedule::registerSchedulePasses();
  registerUpstreamPasses();
  registerLoweringPipelines();
}

void registerPasses() {
  static std::once_flag registered;
  std::call_once(registered, registerAllPasses);
}

llvm::Error loadPassPlugin(StringRef path) {
  // The loader would look for a bare name among the system's libraries.
  SmallString<128> absolute(path);
  if (std::error_code code = llvm::sys::fs::make_absolute(absolute))
    return llvm::createFileError(path, code);
  llvm::Expected<PassPlugin> plugin = PassPlugin::load(absolute.str().str());
  if (!plugin)
    return plugin.takeError();
  registerPasses();
  plugin->registerPassRegistryCallbacks();
  return llvm::Error::success();
}

} // namespace gomlir
