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

Error compile(Module &module, const Target &target, const Options &options,
              raw_pwrite_stream &out) {
  std::unique_ptr<TargetMachine> machine =
      createTargetMachine(target, options.optLevel);
  module.setTargetTriple(target.triple);
  module.setDataLayout(machine->createDataLayout());
  if (options.verify)
    if (Error error = verify(module, "before optimisation"))
      return error;

  Conventions conventions(module, *machine);
  optimize(module, *machine, options.optLevel);
  conventions.finish();
  if (options.verify)
    if (Error error = verify(module, "after optimisation"))
      return error;

  if (options.output == OutputKind::LLVMText)
    module.print(out, nullptr);
  else if (options.output == OutputKind::Bitcode)
    WriteBitcodeToFile(module, out);
  else
    return emitMachineCode(module, *machine, options, out);
  return Error::success();
}

} // namespace gomlir::codegen
