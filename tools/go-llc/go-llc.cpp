// Runs gomlir's optimiser and code generator on a file of LLVM IR. LLVM's own
// options, such as -time-passes and -print-after, work too.

#include "lib/CodeGen/CodeGen.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using gomlir::codegen::OutputKind;

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  cl::OptionCategory category("go-llc options");
  cl::opt<std::string> inputPath(cl::Positional, cl::desc("<input>"),
                                 cl::init("-"), cl::cat(category));
  cl::opt<std::string> outputPath("o", cl::desc("Output file"), cl::init("-"),
                                  cl::cat(category));
  cl::opt<std::string> goarch("goarch", cl::desc("amd64, arm64 or riscv64"),
                              cl::init("amd64"), cl::cat(category));
  cl::opt<std::string> level("level", cl::desc("GOAMD64, GOARM64 or GORISCV64"),
                             cl::cat(category));
  cl::opt<unsigned> optLevel("O", cl::desc("Optimisation level, 0 to 3"),
                             cl::Prefix, cl::init(2), cl::cat(category));
  cl::opt<bool> debugInfo("g", cl::desc("Emit DWARF"), cl::cat(category));
  cl::opt<bool> isPositionIndependent(
      "pic", cl::desc("Emit position-independent code"), cl::cat(category));
  cl::opt<OutputKind> output(
      "emit", cl::desc("What to write"), cl::init(OutputKind::Assembly),
      cl::values(clEnumValN(OutputKind::Assembly, "asm", "Assembly"),
                 clEnumValN(OutputKind::Object, "obj", "An object file"),
                 clEnumValN(OutputKind::LLVMText, "llvm", "Optimised IR")),
      cl::cat(category));
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "gomlir's code generator\n");

  ExitOnError check("go-llc: ");
  if (optLevel > 3)
    check(createStringError("the optimisation level must be 0 to 3"));
  auto target = check(gomlir::codegen::Target::get(goarch, level));
  target.isPositionIndependent = isPositionIndependent;

  LLVMContext context;
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module = parseIRFile(inputPath, diagnostic, context);
  if (!module) {
    diagnostic.print("go-llc", errs());
    return 1;
  }

  SmallString<0> result;
  raw_svector_ostream stream(result);
  check(gomlir::codegen::compile(
      *module, target, {optLevel, debugInfo, /*verify=*/true, output}, stream));
  check(writeToOutput(outputPath, [&](raw_ostream &out) {
    out << result;
    return Error::success();
  }));
  return 0;
}
