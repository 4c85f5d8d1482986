#include "lib/Driver/VetPackage.h"

#include "dialects/Go/Analysis/Passes.h"
#include "dialects/Go/Transforms/Link.h"
#include "lib/Frontend/Import.h"
#include "lib/Support/Error.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/PrettyStackTrace.h"

using gomlir::load::Package;
using llvm::Expected;
using Module = mlir::OwningOpRef<mlir::ModuleOp>;

namespace gomlir::driver {

/// Calls are followed into so many bytes of the source of other packages.
static constexpr uint64_t maxImportedSource = uint64_t{512} << 10;

static Expected<Module> translate(const Session &session,
                                  mlir::MLIRContext &context,
                                  const Package &package) {
  Expected<SourceTexts> texts = readSources(package);
  if (!texts)
    return texts.takeError();
  Frontend frontend(package, {.isPartial = true});
  if (frontend.parse(std::move(*texts)))
    if (Module module = generateIR(context, frontend, session.env))
      return module;
  return frontend.takeErrors(session.options.style);
}

/// The nearest imports outside the standard library, which has models instead.
static std::vector<const Package *> chooseImports(const Package &root) {
  std::vector<const Package *> chosen = {&root};
  llvm::DenseSet<const Package *> seen;
  uint64_t total = 0;
  for (size_t next = 0; next < chosen.size(); ++next)
    for (const Package *import :
         llvm::make_second_range(chosen[next]->imports)) {
      if (import->isStandard || !seen.insert(import).second)
        continue;
      uint64_t size = 0;
      for (llvm::StringRef file : import->files)
        if (uint64_t bytes = 0; !llvm::sys::fs::file_size(file, bytes))
          size += bytes;
      if (total + size > maxImportedSource)
        continue;
      total += size;
      chosen.push_back(import);
    }
  chosen.erase(chosen.begin());
  return chosen;
}

static VetMessage getMessage(const mlir::Diagnostic &diagnostic) {
  auto position =
      diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
  if (!position)
    return {"-", diagnostic.str()};
  return {llvm::formatv("{0}:{1}:{2}", position.getFilename().strref(),
                        position.getLine(), position.getColumn()),
          diagnostic.str()};
}

Expected<std::vector<VetReport>>
vetPackage(const Session &session, const Package &package, unsigned effort) {
  llvm::PrettyStackTraceFormat step("vetting package %s", package.id.c_str());
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  std::vector<VetReport> reports;
  mlir::ScopedDiagnosticHandler handler(
      &context, [&](mlir::Diagnostic &diagnostic) {
        VetReport &report = reports.emplace_back(getMessage(diagnostic));
        for (const mlir::Diagnostic &note : diagnostic.getNotes())
          report.notes.push_back(getMessage(note));
      });

  Module module;
  if (llvm::Error error = translate(session, context, package).moveInto(module))
    return error;
  std::vector<Module> imports;
  for (const Package *import : chooseImports(package))
    if (llvm::Error error = translate(session, context, *import)
                                .moveInto(imports.emplace_back()))
      return error;
  if (!imports.empty() && mlir::failed(go::linkModules(*module, imports)))
    return reports;

  auto passes = mlir::PassManager::on<mlir::ModuleOp>(&context);
  passes.enableVerifier(session.options.codegen.verify);
  passes.addPass(go::createCheckConcurrency({effort}));
  // It fails exactly if it has reported something.
  (void)passes.run(*module);
  return reports;
}

} // namespace gomlir::driver
