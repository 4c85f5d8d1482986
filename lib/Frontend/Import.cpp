#include "lib/Frontend/Import.h"

#include "lib/Assembly/Assembler.h"
#include "lib/Assembly/Header.h"
#include "lib/Frontend/Embed.h"
#include "lib/Load/Load.h"

using llvm::Expected;
using mlir::ModuleOp;
using mlir::OwningOpRef;

namespace gomlir {

OwningOpRef<ModuleOp> generateIR(mlir::MLIRContext &context, Frontend &frontend,
                                 const load::Environment &env,
                                 irgen::Description description) {
  const sema::Package *checked = frontend.check();
  if (!checked)
    return nullptr;
  const load::Package &package = frontend.getPackage();
  std::optional<assembly::Unit> unit;
  if (!package.assemblyFiles.empty()) {
    std::string header = assembly::makeHeader(frontend.getContext(), *checked);
    if (llvm::Error error =
            assembly::assemble(env, package, header).moveInto(unit)) {
      frontend.getDiagnostics().emit(
          Report{.message = llvm::toString(std::move(error))});
      return nullptr;
    }
  }

  irgen::Options options{
      .arch = env.getArch().str(),
      .fuseMultiplyAdd = env.getArch() != "amd64" || env.getArchLevel() >= "v3",
      .description = description,
      .embedPatterns = matchEmbedPatterns(package, frontend.getFiles()),
      .directory = package.folder,
      .stringValues = frontend.getOptions().stringValues,
      .assembly = unit ? &*unit : nullptr};
  return irgen::generate(context, frontend.getContext(), *checked, options,
                         frontend.getDiagnostics());
}

Expected<OwningOpRef<ModuleOp>> importGo(mlir::MLIRContext &context,
                                         llvm::ArrayRef<std::string> files,
                                         irgen::Description description) {
  Expected<load::Environment> env = load::Environment::read();
  if (!env)
    return env.takeError();
  load::Loader loader(*env, {});
  Expected<const load::Package &> package = loader.loadFiles(files);
  if (!package)
    return package.takeError();
  Expected<SourceTexts> texts = readSources(*package);
  if (!texts)
    return texts.takeError();

  Frontend frontend(*package, {.isPartial = true});
  if (frontend.parse(std::move(*texts)))
    if (OwningOpRef<ModuleOp> module =
            generateIR(context, frontend, *env, description))
      return module;
  return frontend.takeErrors(getDefaultDiagnosticStyle());
}

} // namespace gomlir
