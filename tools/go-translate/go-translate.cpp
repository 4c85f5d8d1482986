// Translates Go to the go dialect, and the LLVM dialect to LLVM IR.

#include "dialects/Go/IR/GoTypes.h"
#include "lib/CodeGen/CodeGen.h"
#include "lib/Frontend/Import.h"
#include "lib/Pipeline/Pipeline.h"
#include "lib/Support/Error.h"
#include "lib/Support/Interrupt.h"
#include "lib/Support/Process.h"
#include "lib/Support/Thread.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"

namespace cl = llvm::cl;
using namespace gomlir;
using llvm::Error;

namespace {

enum class Translation : uint8_t { ImportGo, ExportLLVM };

struct Flags {
  cl::OptionCategory category{"Options"};
  cl::opt<Translation> translation{
      cl::desc("Translation:"), cl::Required, cl::cat(category),
      cl::values(clEnumValN(Translation::ImportGo, "import-go",
                            "The files of one Go package to the go dialect"),
                 clEnumValN(Translation::ExportLLVM, "mlir-to-llvmir",
                            "The LLVM dialect to LLVM IR"))};
  cl::list<std::string> inputs{cl::Positional, cl::desc("FILES"),
                               cl::cat(category)};
  cl::opt<std::string> output{"o", cl::desc("Where to write"), cl::init("-"),
                              cl::value_desc("file"), cl::cat(category)};
  cl::opt<bool> positions{"mlir-print-debuginfo", cl::init(true),
                          cl::desc("Print Go positions (default: true)"),
                          cl::cat(category)};
  cl::opt<bool> describes{
      "g", cl::desc("Describe Go's variables and types to a debugger"),
      cl::cat(category)};
  cl::opt<bool> pins{"pin-variables",
                     cl::desc("As -g, and keep the variables in memory"),
                     cl::cat(category)};
  cl::opt<bool> bitcode{"emit-bitcode", cl::desc("Write LLVM IR as bitcode"),
                        cl::cat(category)};
  cl::opt<unsigned> level{
      "O", cl::Prefix, cl::value_desc("0 to 3"), cl::cat(category),
      cl::desc("Run LLVM's optimiser, and then our passes on LLVM IR")};
};

} // namespace

/// The failure of which MLIR's diagnostics have told.
static Error reported() { return llvm::make_error<FormattedError>(""); }

static Error printGoDialect(const Flags &flags, mlir::MLIRContext &context,
                            llvm::raw_pwrite_stream &os) {
  if (flags.bitcode || flags.level.getNumOccurrences() != 0)
    return llvm::createStringError(
        "--emit-bitcode and -O need --mlir-to-llvmir");
  if (flags.inputs.empty())
    return llvm::createStringError("no Go files");
  auto description = flags.pins        ? irgen::Description::PinnedVariables
                     : flags.describes ? irgen::Description::Variables
                                       : irgen::Description::None;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  if (Error error =
          importGo(context, flags.inputs, description).moveInto(module))
    return error;
  if (failed(mlir::verify(*module)))
    return reported();
  module->print(os, mlir::OpPrintingFlags().assumeVerified().enableDebugInfo(
                        flags.positions));
  os << '\n';
  return Error::success();
}

/// The module says which target it is for.
static Error writeLLVM(const Flags &flags, mlir::ModuleOp source,
                       llvm::Module &module, llvm::raw_pwrite_stream &os) {
  auto named =
      source->getAttrOfType<mlir::StringAttr>(go::GoDialect::archAttrName);
  llvm::StringRef arch = named ? named.getValue() : "amd64";
  llvm::Expected<codegen::Target> target = codegen::Target::get(
      arch, getEnvironmentVariable(("GO" + arch.upper()).c_str()));
  if (!target)
    return target.takeError();
  if (flags.level > 3)
    return llvm::createStringError("the level must be 0 to 3");
  if (flags.level.getNumOccurrences() != 0)
    return codegen::compile(module, *target,
                            {.optLevel = flags.level,
                             .verify = true,
                             .output = flags.bitcode
                                           ? codegen::OutputKind::Bitcode
                                           : codegen::OutputKind::LLVMText},
                            os);

  module.setTargetTriple(target->triple);
  module.setDataLayout(target->triple.computeDataLayout());
  if (flags.bitcode)
    llvm::WriteBitcodeToFile(module, os);
  else
    module.print(os, nullptr);
  return Error::success();
}

static Error printLLVM(const Flags &flags, mlir::MLIRContext &context,
                       llvm::raw_pwrite_stream &os) {
  if (flags.inputs.size() > 1)
    return llvm::createStringError("--mlir-to-llvmir takes one file");
  std::string problem;
  std::unique_ptr<llvm::MemoryBuffer> text = mlir::openInputFile(
      flags.inputs.empty() ? "-" : flags.inputs.front(), &problem);
  if (!text)
    return llvm::createStringError(problem);

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(text), {});
  mlir::SourceMgrDiagnosticHandler handler(sources, &context);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(sources, &context);
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> translated =
      module ? mlir::translateModuleToLLVMIR(*module, llvmContext) : nullptr;
  if (!translated)
    return reported();
  return writeLLVM(flags, *module, *translated, os);
}

static Error translate(const Flags &flags) {
  std::string problem;
  std::unique_ptr<llvm::ToolOutputFile> output =
      mlir::openOutputFile(flags.output, &problem);
  if (!output)
    return llvm::createStringError(problem);

  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  auto print =
      flags.translation == Translation::ImportGo ? printGoDialect : printLLVM;
  if (Error error = print(flags, context, output->os()))
    return error;
  output->keep();
  return Error::success();
}

int main(int argc, char **argv) {
  handleInterrupts();
  llvm::InitLLVM init(argc, argv);
  Flags flags;
  cl::HideUnrelatedOptions(flags.category);
  cl::ParseCommandLineOptions(argc, argv, "Translates to and from MLIR\n");
  int status = 0;
  startCompilerThread([&] {
    if (Error error = translate(flags))
      status = reportError(std::move(error), "go-translate");
  }).join();
  return status;
}
