#include "lib/Driver/Build.h"

#include "lib/Driver/Crash.h"
#include "lib/Driver/Inspection.h"
#include "lib/Driver/Program.h"
#include "lib/Driver/TuningSpace.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using gomlir::load::Package;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

static bool isIRFile(StringRef path) {
  return path.ends_with(".mlir") || path.ends_with(".mlirbc");
}

/// Folders in the module cache have versions in their names too.
static bool hasVersion(StringRef pattern) {
  return pattern.contains('@') && !pattern.starts_with(".") &&
         !pattern.starts_with("/") && !llvm::sys::fs::exists(pattern);
}

Error Build::loadIR(StringRef path) {
  auto text = readFile(path);
  if (!text)
    return text.takeError();
  ir.emplace(session, "main");
  if (Error error = ir->parseIR(std::move(*text)))
    return error;
  if (ir->getPath() != "main")
    return createStringError(path + ": the module's go.package is not main");
  irPackages = ir->getPackages();
  return loader.loadCommand(ir->getImports()).takeError();
}

Error Build::load(StringRef verb, Arguments arguments) {
  if (!arguments.empty())
    firstFile = arguments.front();
  if (arguments.size() > 1 && llvm::any_of(arguments, isIRFile))
    return createStringError("a file of IR must be the only input");
  const bool isVersioned = llvm::any_of(arguments, hasVersion);
  if (isVersioned && verb == "build")
    return createStringError(
        "only `gomlir install` and `gomlir run` take PACKAGE@VERSION");
  if (Error error = isIRFile(firstFile) ? loadIR(firstFile)
                    : isVersioned       ? loader.loadVersion(verb, arguments)
                                        : loader.loadPatterns(arguments))
    return error;

  // A folder that holds only tests has nothing to build.
  llvm::copy_if(loader.getGraph().roots, std::back_inserter(roots),
                [&](const Package *root) {
                  return ir || !root->files.empty() || !root->error.empty();
                });
  if (roots.empty() && loader.getGraph().roots.size() == 1)
    return createStringError("no non-test Go files in " +
                             loader.getGraph().roots.front()->folder);
  const std::vector<const Package *> packages = load::getClosure(roots);
  if (Error error = load::checkLoadErrors(packages))
    return error;
  addToReproducer(packages);
  if (Error error = variants.plan(roots))
    return error;
  if (!roots.empty())
    variants.get(*roots.front()).session.guidance->warnOfOthers(packages);
  return Error::success();
}

Error Build::stamp(Arguments arguments) {
  return loader.stampPrograms(arguments, session.options.vcsMode);
}

std::string Build::getName(const Package &package) const {
  std::string name = package.id == "command-line-arguments"
                         ? llvm::sys::path::stem(firstFile).str()
                         : getProgramName(package.id);
  return session.options.mode == link::BuildMode::CArchive ? name + ".a" : name;
}

Error Build::check() {
  // IR was verified as it was read.
  if (ir)
    return Error::success();
  Error errors = Error::success();
  for (const Package *root : roots) {
    Expected<SourceTexts> texts = readSources(session, *root);
    Frontend frontend(*root);
    errors =
        llvm::joinErrors(std::move(errors),
                         texts ? checkOnly(session, frontend, std::move(*texts))
                               : texts.takeError());
  }
  return errors;
}

Expected<std::string> Build::print(const Package &root, Stage stage) {
  Builder &builder = variants.get(root).builder;
  std::optional<Compilation> translated;
  Compilation &compilation =
      ir ? *ir : translated.emplace(variants.get(root).session, root.id);
  if (!ir) {
    Expected<SourceTexts> texts = readSources(session, root);
    if (!texts)
      return texts.takeError();
    Frontend frontend(root, getFrontendOptions(session, root));
    if (Error error = compilation.translate(frontend, std::move(*texts)))
      return error;
  }
  SummaryReader summaries;
  if (stage >= Stage::Inlined) {
    if (Error error = builder.build(getImports(root)))
      return error;
    summaries = builder.getSummariesFor(root);
  }
  if (Error error =
          compilation.optimize(summaries, std::min(stage, Stage::Optimized)))
    return error;
  return compilation.print(stage);
}

Expected<std::string> Build::printProgram(const Package &main, Stage stage) {
  if (ir || !main.isCommand())
    return createStringError("-whole-program needs the source of a package "
                             "main, which " +
                             (ir ? firstFile : main.id) + " is not");
  Compilation program(session, main.id);
  for (const Package *package : load::getInitOrder(main)) {
    Expected<SourceTexts> texts = readSources(session, *package);
    if (!texts)
      return texts.takeError();
    Frontend frontend(
        *package, getFrontendOptions(session, *package),
        [&](const Package &import) { return readSources(session, import); });
    if (Error error = program.include(frontend, std::move(*texts)))
      return error;
  }
  if (Error error = program.optimize({}, std::min(stage, Stage::Optimized)))
    return error;
  return program.print(stage);
}

Error Build::compile() {
  if (!ir) {
    for (Variant &variant : variants.getAll()) {
      if (Error error = variant.builder.build(variant.roots))
        return error;
      if (!session.options.isDryRun)
        if (Error error = inspectFunctions(variant.session, variant.builder,
                                           variant.roots))
          return error;
    }
    return Error::success();
  }

  const Package &main = *roots.front();
  Builder &builder = variants.get(main).builder;
  if (Error error = builder.build(getImports(main));
      error || session.options.isDryRun)
    return error;
  if (Error error = ir->optimize(builder.getSummariesFor(main)))
    return error;
  if (Error error = ir->emitToCache().moveInto(irKey))
    return error;
  return inspectFunctions(session, builder, roots, firstFile);
}

Expected<std::string> Build::describeTuningSpace() {
  if (ir || !llvm::hasSingleElement(variants.getAll()))
    return createStringError("-tuning-space needs the source of packages that "
                             "share one profile, or have none");
  return driver::describeTuningSpace(*variants.getAll().begin());
}

Error Build::link(const Package &main, StringRef output) {
  const Builder &builder = variants.get(main).builder;
  return linkProgram(variants.get(main).session,
                     {loader.getGraph(), builder, main,
                      ir ? irKey : builder.getResult(main).key, irPackages},
                     output);
}

} // namespace gomlir::driver
