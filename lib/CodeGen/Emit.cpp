// LLVM's code generator, assembled by hand so that our passes can join it.

#include "lib/CodeGen/FrameMaps.h"
#include "lib/CodeGen/Stages.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gomlir::codegen {
namespace {

/// Keeps the first error, which LLVM would print before it exits.
struct ErrorRecorder : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    if (diagnostic.getSeverity() != DS_Error)
      return false;
    if (message.empty()) {
      raw_string_ostream stream(message);
      DiagnosticPrinterRawOStream printer(stream);
      diagnostic.print(printer);
    }
    return true;
  }

  std::string message;
};

} // namespace

static Error run(legacy::PassManager &passes, Module &module) {
  LLVMContext &context = module.getContext();
  std::unique_ptr<DiagnosticHandler> original = context.getDiagnosticHandler();
  auto recorder = std::make_unique<ErrorRecorder>();
  std::string &recorded = recorder->message;
  context.setDiagnosticHandler(std::move(recorder));
  passes.run(module);
  std::string message = std::move(recorded);
  context.setDiagnosticHandler(std::move(original));
  return message.empty() ? Error::success() : createStringError(message);
}

Error emitMachineCode(Module &module, TargetMachine &machine,
                      const Options &options, raw_pwrite_stream &out) {
  // Without this list there is no DWARF, but instructions keep their locations.
  if (NamedMDNode *units = module.getNamedMetadata("llvm.dbg.cu");
      units && !options.debugInfo)
    module.eraseNamedMetadata(units);

  DeadObjects deadObjects;
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(module.getTargetTriple()));
  // Without this, LLVM knows of no `memmove`, and copies a byte at a time.
  passes.add(new RuntimeLibraryInfoWrapper(
      module.getTargetTriple(), machine.Options.ExceptionModel,
      machine.Options.FloatABIType, machine.Options.EABIVersion,
      machine.Options.MCOptions.ABIName));
  TargetPassConfig *config = machine.createPassConfig(passes);
  config->setDisableVerify(true);
  passes.add(config);
  auto *moduleInfo = new MachineModuleInfoWrapperPass(&machine);
  passes.add(moduleInfo);

  if (!options.debugInfo)
    config->disablePass(&LiveDebugValuesID);
  config->insertPass(&StackProtector::ID, createHoldBasesPass());
  // No later pass on IR merges blocks.
  config->insertPass(&StackProtector::ID, createSplitBlocksPass());
  config->insertPass(&FinalizeISelID, createDeadVariablesPass(deadObjects));
  // This follows register allocation at every level.
  config->insertPass(&FixupStatepointCallerSavedID,
                     createDeadSpillsPass(deadObjects));
  // By then nothing moves instructions, and branches are yet to be relaxed.
  config->insertPass(&PatchableFunctionID, createStackCheckPass());
  if (config->addISelPasses())
    return createStringError("the target cannot select instructions");
  config->addMachinePasses();
  config->setInitialized();

  Expected<std::unique_ptr<MCStreamer>> streamer = machine.createMCStreamer(
      out, /*DwoOut=*/nullptr,
      options.output == OutputKind::Assembly ? CodeGenFileType::AssemblyFile
                                             : CodeGenFileType::ObjectFile,
      moduleInfo->getMMI().getContext());
  if (!streamer)
    return streamer.takeError();
  AsmPrinter *printer =
      machine.getTarget().createAsmPrinter(machine, std::move(*streamer));
  printer->addAsmPrinterHandler(createFunctionTableWriter(*printer));
  printer->addAsmPrinterHandler(createFrameMapWriter(*printer, deadObjects));
  passes.add(printer);
  passes.add(createFreeMachineFunctionPass());
  return run(passes, module);
}

} // namespace gomlir::codegen
