#include "lib/Driver/Compilation.h"

#include "dialects/Go/IR/GoTypes.h"
#include "lib/Frontend/Import.h"
#include "lib/Pipeline/Pipeline.h"
#include "lib/Support/Error.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SourceMgr.h"

#include <mutex>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

namespace {
/// Says, if the compiler crashes, what this thread was doing.
class Step : public llvm::PrettyStackTraceEntry {
public:
  Step(StringRef activity, StringRef package)
      : activity(activity), package(package) {}

  void print(llvm::raw_ostream &os) const override {
    os << activity << " package " << package << '\n';
  }

private:
  StringRef activity;
  StringRef package;
};
} // namespace

static const mlir::DialectRegistry &getRegistry() {
  static const mlir::DialectRegistry registry = [] {
    mlir::DialectRegistry dialects;
    registerDialects(dialects);
    return dialects;
  }();
  return registry;
}

struct Compilation::State {
  State(const Session &session, StringRef name)
      : session(session), name(name),
        pipeline{.optLevel = session.options.codegen.optLevel,
                 .verify = session.options.codegen.verify} {
    context.printOpOnDiagnostic(pipeline.verify);
  }

  /// The diagnostics of the step that failed.
  Error fail(const Step &step) {
    messagesStream << "\twhile ";
    step.print(messagesStream);
    return llvm::make_error<FormattedError>(std::move(messages));
  }

  Expected<std::unique_ptr<llvm::Module>> lower(llvm::LLVMContext &target) {
    Step step("lowering", name);
    if (auto lowered = lowerToLLVM(*module, target, pipeline))
      return lowered;
    return fail(step);
  }

  Expected<std::string> generateCode(llvm::Module &lowered,
                                     codegen::OutputKind kind) {
    module = nullptr;
    Step step("generating code for", name);
    codegen::Options options = session.options.codegen;
    options.output = kind;
    llvm::SmallString<0> output;
    llvm::raw_svector_ostream os(output);
    if (Error error = codegen::compile(lowered, session.target, options, os)) {
      messagesStream << llvm::toString(std::move(error)) << '\n';
      return fail(step);
    }
    return output.str().str();
  }

  StringRef getAttribute(StringRef attribute) const {
    auto value = module.get()->getAttrOfType<mlir::StringAttr>(attribute);
    return value ? value.getValue() : "";
  }

  const Session &session;
  std::string name;
  PipelineOptions pipeline;
  // Packages are the unit of parallelism.
  mlir::MLIRContext context{getRegistry(),
                            mlir::MLIRContext::Threading::DISABLED};
  llvm::SourceMgr sources;
  std::string messages;
  llvm::raw_string_ostream messagesStream{messages};
  mlir::SourceMgrDiagnosticHandler handler{sources, &context, messagesStream};
  mlir::OwningOpRef<mlir::ModuleOp> module;
};

Compilation::Compilation(const Session &session, StringRef packageName)
    : state(std::make_unique<State>(session, packageName)) {}

Compilation::~Compilation() = default;

Error checkOnly(const Session &session, Frontend &frontend, SourceTexts texts) {
  Step step("checking", frontend.getPackage().id);
  if (frontend.parse(std::move(texts)))
    frontend.check();
  return frontend.takeErrors(session.options.style);
}

Error Compilation::translate(Frontend &frontend, SourceTexts texts) {
  Step step("translating", state->name);
  if (frontend.parse(std::move(texts)))
    state->module = generateIR(state->context, frontend, state->session.env);
  if (Error errors = frontend.takeErrors(state->session.options.style))
    return errors;
  if (!state->module || mlir::failed(mlir::verify(*state->module)))
    return state->fail(step);
  return Error::success();
}

Error Compilation::parseIR(std::unique_ptr<llvm::MemoryBuffer> text) {
  Step step("reading", state->name);
  std::string path = text->getBufferIdentifier().str();
  state->sources.AddNewSourceBuffer(std::move(text), {});
  state->module =
      mlir::parseSourceFile<mlir::ModuleOp>(state->sources, &state->context);
  if (!state->module)
    return state->fail(step);

  StringRef arch = state->getAttribute(go::GoDialect::archAttrName);
  StringRef wanted = state->session.env.getArch();
  if (!arch.empty() && arch != wanted)
    return llvm::createStringError(path + " was made for GOARCH=" + arch +
                                   ", not " + wanted);
  state->module.get()->setAttr(go::GoDialect::archAttrName,
                               mlir::StringAttr::get(&state->context, wanted));
  return Error::success();
}

mlir::ModuleOp Compilation::getModule() const { return *state->module; }

StringRef Compilation::getPath() const {
  return state->getAttribute(go::GoDialect::packageAttrName);
}

std::vector<std::string> Compilation::getImports() const {
  std::vector<std::string> paths;
  if (auto imports = state->module.get()->getAttrOfType<mlir::ArrayAttr>(
          go::GoDialect::importsAttrName))
    for (mlir::Attribute import : imports)
      if (auto path = llvm::dyn_cast<mlir::StringAttr>(import))
        paths.push_back(path.str());
  return paths;
}

Error Compilation::optimize(SummaryReader readSummary) {
  Step step("optimising", state->name);
  state->pipeline.loadSummary = std::move(readSummary);
  if (mlir::failed(gomlir::optimize(*state->module, state->pipeline)))
    return state->fail(step);
  return Error::success();
}

std::string Compilation::exportSummary() {
  Step step("summarising", state->name);
  return gomlir::exportSummary(*state->module, state->pipeline);
}

/// The registered pipeline that leads to `stage` from optimised IR.
static StringRef getPipelineTo(Stage stage) {
  switch (stage) {
  case Stage::GoRT:
    return "go-to-gort";
  case Stage::GoSSA:
    return "go-to-gort,go-to-gossa";
  case Stage::LLVMDialect:
    return "go-to-llvm";
  default:
    return "";
  }
}

Expected<std::string> Compilation::print(Stage stage) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (stage == Stage::LLVMIR) {
    llvm::LLVMContext context;
    Expected<std::unique_ptr<llvm::Module>> lowered = state->lower(context);
    if (!lowered)
      return lowered.takeError();
    os << **lowered;
    return text;
  }

  Step step("lowering", state->name);
  if (StringRef pipeline = getPipelineTo(stage); !pipeline.empty()) {
    static std::once_flag registered;
    std::call_once(registered, registerPasses);
    auto passes = mlir::PassManager::on<mlir::ModuleOp>(&state->context);
    if (mlir::failed(
            mlir::parsePassPipeline(pipeline, passes, state->messagesStream)) ||
        mlir::failed(passes.run(*state->module)))
      return state->fail(step);
  }
  state->module->print(os, mlir::OpPrintingFlags().enableDebugInfo());
  return text;
}

Expected<std::unique_ptr<llvm::Module>>
Compilation::lower(llvm::LLVMContext &context) {
  return state->lower(context);
}

Expected<std::string> Compilation::emit(codegen::OutputKind kind) {
  llvm::LLVMContext context;
  Expected<std::unique_ptr<llvm::Module>> lowered = state->lower(context);
  if (!lowered)
    return lowered.takeError();
  return state->generateCode(**lowered, kind);
}

static cache::Digest getObjectKey(const Session &session,
                                  const llvm::Module &module) {
  llvm::SmallVector<char, 0> bitcode;
  llvm::BitcodeWriter writer(bitcode);
  writer.writeModule(module);
  writer.writeStrtab();
  return session.startObjectKey()
      .add(StringRef(bitcode.data(), bitcode.size()))
      .finish();
}

Expected<cache::Digest> Compilation::emitToCache() {
  llvm::LLVMContext context;
  Expected<std::unique_ptr<llvm::Module>> lowered = state->lower(context);
  if (!lowered)
    return lowered.takeError();

  const Session &session = state->session;
  cache::Digest key = getObjectKey(session, **lowered);
  cache::Cache::Claim claim(session.cache, key);
  if (!session.options.ignoreCache &&
      session.cache.contains(key, cache::EntryKind::Object))
    return key;
  Expected<std::string> object =
      state->generateCode(**lowered, codegen::OutputKind::Object);
  if (!object)
    return object.takeError();
  if (Error error = session.cache.put(key, cache::EntryKind::Object, *object))
    return error;
  return key;
}

} // namespace gomlir::driver
