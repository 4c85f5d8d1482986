// Translates Go to the go dialect, and the LLVM dialect to LLVM IR.

#include "lib/Frontend/Import.h"
#include "lib/Pipeline/Pipeline.h"
#include "lib/Support/Error.h"
#include "lib/Support/Thread.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Target/LLVMIR/Export.h"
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
};

} // namespace

/// The failure of which MLIR's diagnostics have told.
static Error reported() { return llvm::make_error<FormattedError>(""); }

static Error printGoDialect(const Flags &flags, mlir::MLIRContext &context,
                            llvm::raw_ostream &os) {
  if (flags.inputs.empty())
    return llvm::createStringError("no Go files");
  mlir::OwningOpRef<mlir::ModuleOp> module;
  if (Error error = importGo(context, flags.inputs).moveInto(module))
    return error;
  if (failed(mlir::verify(*module)))
    return reported();
  module->print(os, mlir::OpPrintingFlags().assumeVerified().enableDebugInfo(
                        flags.positions));
  return Error::success();
}

static Error printLLVM(const Flags &flags, mlir::MLIRContext &context,
                       llvm::raw_ostream &os) {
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
  translated->print(os, nullptr);
  return Error::success();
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
