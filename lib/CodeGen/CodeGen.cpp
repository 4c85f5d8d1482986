#include "lib/CodeGen/CodeGen.h"

#include "lib/CodeGen/Stages.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gomlir::codegen {

static Error verify(const Module &module, StringRef stage) {
  std::string report;
  raw_string_ostream stream(report);
  if (!verifyModule(module, &stream))
    return Error::success();
  return createStringError("invalid LLVM IR " + stage + ": " + report);
}

static Error prepare(Module &module, TargetMachine &machine,
                     const Options &options) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  if (options.verify)
    if (Error error = verify(module, "before optimisation"))
      return error;

  std::optional<Explainer> explainer;
  if (options.explain)
    explainer.emplace(module, options.explain);
  Conventions conventions(module, machine);
  if (options.optLevel > 0)
    spareHugeFunctions(module, options.explain);
  optimize(module, machine, options);
  conventions.finish();
  return options.verify ? verify(module, "after optimisation")
                        : Error::success();
}

Error compile(Module &module, const Target &target, const Options &options,
              raw_pwrite_stream &out) {
  std::unique_ptr<TargetMachine> machine =
      createTargetMachine(target, options.optLevel);
  if (Error error = prepare(module, *machine, options))
    return error;

  if (options.output == OutputKind::LLVMText)
    module.print(out, nullptr);
  else if (options.output == OutputKind::Bitcode)
    WriteBitcodeToFile(module, out);
  else
    return emitMachineCode(module, *machine, options, out);
  return Error::success();
}

Expected<std::vector<std::string>>
compileToObjects(Module &module, const Target &target, const Options &options) {
  if (Error error = prepare(
          module, *createTargetMachine(target, options.optLevel), options))
    return error;
  return emitInParts(module, target, options);
}

} // namespace gomlir::codegen
