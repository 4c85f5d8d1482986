#include "lib/Pipeline/Stage.h"

#include "lib/Pipeline/Passes.h"
#include "lib/Pipeline/Pipeline.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

namespace gomlir {

std::optional<Stage> parseStage(StringRef name) {
  return llvm::StringSwitch<std::optional<Stage>>(name)
      .Case("go", Stage::Go)
      .Case("flat", Stage::Flat)
      .Case("inlined", Stage::Inlined)
      .Case("optimized", Stage::Optimized)
      .Case("gort", Stage::GoRT)
      .Case("gossa", Stage::GoSSA)
      .Case("llvm-dialect", Stage::LLVMDialect)
      .Case("llvm-ir", Stage::LLVMIR)
      .Default(std::nullopt);
}

/// Puts each pass on functions within `go.func(...)` or its like. MLIR does so
/// for the flags of go-opt, but not within a pipeline.
static std::string nestFunctionPasses(StringRef pipeline) {
  auto parses = [](const std::string &text) {
    OpPassManager passes(ModuleOp::getOperationName());
    return succeeded(parsePassPipeline(text, passes, llvm::nulls()));
  };
  SmallVector<std::string> elements(1);
  int depth = 0;
  for (char c : pipeline) {
    depth += StringRef("({").contains(c) - StringRef(")}").contains(c);
    if (c == ',' && depth == 0)
      elements.emplace_back();
    else
      elements.back() += c;
  }
  for (std::string &element : elements)
    for (StringRef function : {"go.func", "gossa.func", "llvm.func"})
      if (std::string nested = (function + "(" + element + ")").str();
          !parses(element) && parses(nested))
        element = nested;
  return llvm::join(elements, ",");
}

Expected<std::string> CustomPasses::add(Stage stage, StringRef pipeline) {
  if (stage == Stage::LLVMIR)
    return createStringError("MLIR's passes cannot run on LLVM IR");
  // Left as it is, this would mean modules within the package.
  if (pipeline.ends_with(")") && pipeline.consume_front("builtin.module("))
    pipeline = pipeline.drop_back();

  registerPasses();
  std::string problems;
  llvm::raw_string_ostream os(problems);
  auto fail = [&] { return createStringError(StringRef(problems).rtrim()); };
  std::string nested = nestFunctionPasses(pipeline);
  OpPassManager passes(ModuleOp::getOperationName());
  if (failed(parsePassPipeline(nested, passes, os)))
    return fail();

  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context, os);
  std::string description = pipeline.str();
  for (Pass &pass : passes.getPasses())
    if (failed(describeRewrites(pass, context, description)))
      return fail();
  additions.push_back({stage, std::move(nested)});
  return description;
}

Error CustomPasses::disable(StringRef pass) {
  static constexpr StringRef optional[] = {
      "go-devirtualize",     "go-escape-analysis", "go-inline",
      "go-predict-dispatch", "go-promote",         "go-remove-unused",
      "go-schedule",         "go-simplify",        "go-version-loops"};
  if (!llvm::is_contained(optional, pass))
    return createStringError(pass + " is not one of the optional passes: " +
                             llvm::join(ArrayRef(optional), ", "));
  disabled.push_back(pass.str());
  return Error::success();
}

bool CustomPasses::isEnabled(StringRef pass) const {
  return !llvm::is_contained(disabled, pass);
}

} // namespace gomlir
