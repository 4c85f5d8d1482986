#include "lib/Driver/Compilation.h"

#include "dialects/Go/IR/GoTypes.h"
#include "dialects/Go/Transforms/EscapeUnsafe.h"
#include "dialects/Go/Transforms/Link.h"
#include "lib/Driver/Advice.h"
#include "lib/Driver/Levels.h"
#include "lib/Driver/Objects.h"
#include "lib/Driver/Remarks.h"
#include "lib/Frontend/Import.h"
#include "lib/LTO/ThinLink.h"
#include "lib/Pipeline/Pipeline.h"
#include "lib/Pipeline/Positions.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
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
/// Says, if the compiler crashes, what this thread was doing, and times it.
class Step : public llvm::PrettyStackTraceEntry {
public:
  Step(StringRef activity, StringRef package, mlir::TimingScope time = {})
      : time(std::move(time)), activity(activity), package(package) {}

  void print(llvm::raw_ostream &os) const override {
    os << activity << " package " << package << '\n';
  }

  mlir::TimingScope time;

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

static std::string getReproducerPath(StringRef folder, StringRef package) {
  static std::once_flag configured;
  std::call_once(configured, printPositionsByDefault);
  std::string name = package.str();
  llvm::replace(name, '/', '_');
  return joinPath(folder, name + ".mlir");
}

struct Compilation::State {
  State(const Session &session, StringRef name, bool isCustom)
      : session(session), name(name),
        pipeline{.optLevel = session.options.codegen.optLevel,
                 .verify = session.options.codegen.verify} {
    context.printOpOnDiagnostic(pipeline.verify);
    pipeline.favorsSize = session.options.favorsSize;
    const PassFlags &flags = session.options.passes;
    if (isCustom)
      pipeline.custom = flags.custom;
    pipeline.verify |= !pipeline.custom.getAdditions().empty();
    if (!flags.reproducerFolder.empty())
      pipeline.reproducer = getReproducerPath(flags.reproducerFolder, name);
    if (flags.printsTiming) {
      timer.emplace().setEnabled(true);
      timer->setOutput(mlir::createOutputStrategy(
          mlir::DefaultTimingManager::OutputFormat::Text, messagesStream));
      totalTime = timer->getRootScope();
    }
  }

  ~State() { llvm::errs() << takeMessages(); }

  std::string takeMessages() {
    totalTime.stop();
    timer.reset();
    if (remarks)
      remarks->print(messagesStream, session.options.style);
    remarks.reset();
    return messages.empty() ? ""
                            : "# " + name + "\n" + std::exchange(messages, "");
  }

  Step begin(StringRef activity) {
    return {activity, name, totalTime.nest(activity)};
  }

  const PipelineOptions &optionsWithin(Step &step) {
    pipeline.timing = timer ? &step.time : nullptr;
    return pipeline;
  }

  /// The diagnostics of the step that failed.
  Error fail(const Step &step) {
    messagesStream << "\twhile ";
    step.print(messagesStream);
    return llvm::make_error<FormattedError>(std::exchange(messages, ""));
  }

  Expected<std::unique_ptr<llvm::Module>> lower(llvm::LLVMContext &target) {
    Step step = begin("lowering");
    auto lowered = lowerToLLVM(*module, target, optionsWithin(step));
    if (!lowered)
      return fail(step);
    advice.give(*lowered);
    if (session.options.favorsSize)
      favorSize(*lowered);
    if (!reorderedFiles.empty())
      allowFloatReordering(*lowered, reorderedFiles);
    return lowered;
  }

  /// Gives what `generate` makes of the lowered module, with these options.
  template <typename Generate>
  auto generateCode(Generate generate)
      -> decltype(generate(codegen::Options())) {
    module = nullptr;
    Step step = begin("generating code for");
    codegen::Options options = session.options.codegen;
    options.optLevel = pipeline.optLevel;
    options.verify = pipeline.verify;
    if (remarks)
      options.explain = [this](codegen::Remark remark) {
        remarks->add(std::move(remark));
      };
    auto result = generate(options);
    if (result)
      return result;
    messagesStream << llvm::toString(result.takeError()) << '\n';
    return fail(step);
  }

  StringRef getAttribute(StringRef attribute) const {
    auto value = module.get()->getAttrOfType<mlir::StringAttr>(attribute);
    return value ? value.getValue() : "";
  }

  std::vector<std::string> getPaths(StringRef attribute) const {
    std::vector<std::string> paths;
    if (auto list = module.get()->getAttrOfType<mlir::ArrayAttr>(attribute))
      for (auto path : list.getAsRange<mlir::StringAttr>())
        paths.push_back(path.str());
    return paths;
  }

  const Session &session;
  std::string name;
  PipelineOptions pipeline;
  Advice advice{session};
  /// Those that `-Ofast` applies to.
  llvm::StringSet<> reorderedFiles;
  // Packages are the unit of parallelism.
  mlir::MLIRContext context{getRegistry(),
                            mlir::MLIRContext::Threading::DISABLED};
  llvm::SourceMgr sources;
  std::string messages;
  llvm::raw_string_ostream messagesStream{messages};
  mlir::SourceMgrDiagnosticHandler handler{sources, &context, messagesStream};
  std::optional<Remarks> remarks;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::optional<mlir::DefaultTimingManager> timer;
  mlir::TimingScope totalTime;
};

Compilation::Compilation(const Session &session, const load::Package &package)
    : state(std::make_unique<State>(session, package.id,
                                    session.options.passes.selects(package))) {}

Compilation::Compilation(const Session &session, StringRef packageName)
    : state(std::make_unique<State>(session, packageName, /*isCustom=*/true)) {}

Compilation::~Compilation() = default;

Error checkOnly(const Session &session, Frontend &frontend, SourceTexts texts) {
  Step step("checking", frontend.getPackage().id);
  if (frontend.parse(std::move(texts)))
    frontend.check();
  return frontend.takeErrors(session.options.style);
}

static irgen::Description getDescription(const Session &session,
                                         const load::Package &package) {
  if (!session.options.describesVariables)
    return irgen::Description::None;
  // The runtime relies on what escape analysis sees in promoted variables.
  return session.getCodeGenOptions(package).optLevel == 0 &&
                 !package.isRuntime()
             ? irgen::Description::PinnedVariables
             : irgen::Description::Variables;
}

Error Compilation::translate(Frontend &frontend, SourceTexts texts) {
  Step step = state->begin("translating");
  const load::Package &package = frontend.getPackage();
  state->pipeline.optLevel = state->session.getCodeGenOptions(package).optLevel;
  if (state->session.reordersFloatsIn(package))
    for (const std::unique_ptr<llvm::MemoryBuffer> &text : texts)
      state->reorderedFiles.insert(text->getBufferIdentifier());
  if (state->session.getCompilerFlags(package).explains) {
    state->pipeline.explains = true;
    if (!state->remarks)
      state->remarks.emplace(state->context);
    for (const std::unique_ptr<llvm::MemoryBuffer> &text : texts)
      state->remarks->addFile(text->getBufferIdentifier());
  }
  if (frontend.parse(std::move(texts)))
    state->module = generateIR(state->context, frontend, state->session.env,
                               getDescription(state->session, package));
  if (Error errors = frontend.takeErrors(state->session.options.style))
    return errors;
  if (!state->module || mlir::failed(mlir::verify(*state->module)))
    return state->fail(step);
  state->advice.give(frontend, *state->module, state->pipeline,
                     state->messagesStream);
  // The runtime cannot allocate wherever it likes.
  if (state->session.options.codegen.sanitizer == codegen::Sanitizer::Address &&
      !frontend.getPackage().isStandard)
    go::escapeUnsafePointers(*state->module);
  return Error::success();
}

Error Compilation::include(Frontend &frontend, SourceTexts texts) {
  mlir::OwningOpRef<mlir::ModuleOp> program = std::move(state->module);
  if (Error error = translate(frontend, std::move(texts)))
    return error;
  Step step = state->begin("linking");
  if (!program)
    program = mlir::ModuleOp::create(state->module->getLoc());
  mlir::Attribute path = getModule()->getAttr(go::GoDialect::packageAttrName);
  if (mlir::failed(go::linkModules(*program, state->module)))
    return state->fail(step);
  // The last is package main.
  program.get()->setAttr(go::GoDialect::packageAttrName, path);
  state->module = std::move(program);
  return Error::success();
}

Error Compilation::parseIR(std::unique_ptr<llvm::MemoryBuffer> text) {
  Step step = state->begin("reading");
  // Any tool may have written it.
  state->pipeline.verify = true;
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

PipelineOptions &Compilation::getPipeline() { return state->pipeline; }

StringRef Compilation::getPath() const {
  return state->getAttribute(go::GoDialect::packageAttrName);
}

std::vector<std::string> Compilation::getImports() const {
  return state->getPaths(go::GoDialect::importsAttrName);
}

std::vector<std::string> Compilation::getPackages() const {
  return state->getPaths(go::GoDialect::packagesAttrName);
}

Error Compilation::optimize(SummaryReader readSummary, Stage last) {
  Step step = state->begin("optimising");
  state->pipeline.loadSummary = std::move(readSummary);
  if (mlir::failed(
          gomlir::optimize(*state->module, state->optionsWithin(step), last)))
    return state->fail(step);
  return Error::success();
}

std::string Compilation::exportSummary() {
  Step step = state->begin("summarising");
  return gomlir::exportSummary(*state->module, state->pipeline);
}

Expected<std::string> Compilation::print(Stage stage) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (stage == Stage::LLVMIR) {
    llvm::LLVMContext context;
    Expected<std::unique_ptr<llvm::Module>> lowered = state->lower(context);
    if (!lowered)
      return lowered.takeError();
    const llvm::Triple &triple = state->session.target.triple;
    (*lowered)->setTargetTriple(triple);
    (*lowered)->setDataLayout(triple.computeDataLayout());
    os << **lowered;
    return text;
  }

  Step step = state->begin("lowering");
  if (stage >= Stage::GoRT &&
      mlir::failed(
          gomlir::lower(*state->module, state->optionsWithin(step), stage)))
    return state->fail(step);
  // As go-opt ends its output.
  state->module->print(os, mlir::OpPrintingFlags().enableDebugInfo());
  os << '\n';
  return text;
}

Expected<std::unique_ptr<llvm::Module>>
Compilation::lower(llvm::LLVMContext &context) {
  return state->lower(context);
}

Expected<std::string>
Compilation::emit(codegen::OutputKind kind,
                  llvm::function_ref<void(llvm::Module &)> amend) {
  llvm::LLVMContext context;
  Expected<std::unique_ptr<llvm::Module>> lowered = state->lower(context);
  if (!lowered)
    return lowered.takeError();
  if (amend)
    amend(**lowered);
  return state->generateCode(
      [&](codegen::Options options) -> Expected<std::string> {
        const Session &session = state->session;
        if (session.options.usesLTO && kind == codegen::OutputKind::Object)
          return lto::writeUnit(**lowered, session.target);
        options.output = kind;
        llvm::SmallString<0> output;
        llvm::raw_svector_ostream os(output);
        if (Error error =
                codegen::compile(**lowered, session.target, options, os))
          return error;
        return output.str().str();
      });
}

Expected<cache::Digest> Compilation::emitToCache() {
  llvm::LLVMContext context;
  Expected<std::unique_ptr<llvm::Module>> lowered = state->lower(context);
  if (!lowered)
    return lowered.takeError();
  return state->generateCode([&](const codegen::Options &options) {
    const Session &session = state->session;
    return session.options.usesLTO ? cacheUnit(session, **lowered)
                                   : cacheObject(session, **lowered, options);
  });
}

bool Compilation::hasWarnings() const {
  return StringRef(state->messages).contains(": warning: ");
}

std::string Compilation::takeMessages() { return state->takeMessages(); }

} // namespace gomlir::driver
