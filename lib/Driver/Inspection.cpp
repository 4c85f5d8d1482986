#include "lib/Driver/Inspection.h"

#include "lib/Inspect/Machine.h"
#include "lib/Inspect/PassWatcher.h"
#include "lib/Inspect/Source.h"
#include "lib/Pipeline/Pipeline.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace path = llvm::sys::path;

namespace gomlir::driver {
namespace {

class Inspection {
public:
  Inspection(const Session &session, const Builder &builder, Packages roots,
             StringRef irFile, StringRef setting)
      : session(session), builder(builder), roots(roots), irFile(irFile),
        printsText(setting.consume_back("+")), name(setting) {}

  Error run();

private:
  std::vector<const Package *> getCandidates() const;
  bool mayDefine(const Package &package) const;
  Error translate(const Package &package, Compilation &compilation) const;
  Expected<inspect::Report> record(const Package &package, StringRef symbol,
                                   bool keepsAlive) const;
  SourceTexts findSources(const Package &package, StringRef file) const;
  Error write(const Package &package, StringRef symbol) const;

  bool isRoot(const Package &package) const {
    return llvm::is_contained(roots, &package);
  }
  bool isIR(const Package &package) const {
    return !irFile.empty() && isRoot(package);
  }

  const Session &session;
  const Builder &builder;
  Packages roots;
  StringRef irFile;
  bool printsText;
  inspect::FunctionName name;
  StringRef folder = getEnvironmentVariable("GOSSADIR");
  std::vector<const Package *> packages = load::getClosure(roots);
};

} // namespace

/// The likeliest come first. Any package may have an instance of a generic
/// function, so a package in the name rules out no other.
std::vector<const Package *> Inspection::getCandidates() const {
  std::multimap<std::array<bool, 3>, const Package *> ranked;
  for (const Package *package : llvm::reverse(packages))
    ranked.insert({{!isRoot(*package), !name.isQualifiedBy(package->path),
                    package->isStandard},
                   package});
  auto candidates = llvm::make_second_range(ranked);
  return {candidates.begin(), candidates.end()};
}

bool Inspection::mayDefine(const Package &package) const {
  if (isRoot(package))
    return true;
  std::string identifier = name.getIdentifier();
  return llvm::any_of(package.files, [&](StringRef file) {
    auto text = llvm::MemoryBuffer::getFile(file);
    return text && (*text)->getBuffer().contains(identifier);
  });
}

Error Inspection::translate(const Package &package,
                            Compilation &compilation) const {
  if (isIR(package)) {
    auto text = readFile(irFile);
    return text ? compilation.parseIR(std::move(*text)) : text.takeError();
  }
  Expected<SourceTexts> texts = readSources(session, package);
  if (!texts)
    return texts.takeError();
  Frontend frontend(
      package, getFrontendOptions(session, package),
      [&](const Package &import) { return readSources(session, import); });
  return compilation.translate(frontend, std::move(*texts));
}

/// Takes the steps that PackageJob takes.
Expected<inspect::Report> Inspection::record(const Package &package,
                                             StringRef symbol,
                                             bool keepsAlive) const {
  Compilation compilation(session, package);
  if (Error error = translate(package, compilation))
    return error;
  if (keepsAlive)
    inspect::keepAlive(compilation.getModule(), symbol);

  codegen::Options options = session.options.codegen;
  options.optLevel = compilation.getPipeline().optLevel;
  inspect::Report report{.symbol = symbol.str(),
                         .configuration = llvm::formatv("linux/{0} -O{1}",
                                                        session.env.getArch(),
                                                        options.optLevel),
                         .isKeptAlive = keepsAlive};
  inspect::PassWatcher watcher(compilation.getModule(), report);
  if (Error error = compilation.optimize(builder.getSummariesFor(package)))
    return error;
  if (!package.isCommand())
    compilation.exportSummary();
  llvm::LLVMContext context;
  Expected<std::unique_ptr<llvm::Module>> lowered = compilation.lower(context);
  if (!lowered)
    return lowered.takeError();
  if (Error error = inspect::addMachineStages(
          report, **lowered, watcher.getLinkName(), session.target, options))
    return error;
  return report;
}

SourceTexts Inspection::findSources(const Package &package,
                                    StringRef file) const {
  SourceTexts found;
  for (const Package *other : packages) {
    // A `//line` comment in the function's own package may name any file.
    bool isOwn = other == &package;
    if (!isOwn && llvm::none_of(other->files, [&](StringRef candidate) {
          return path::filename(candidate) == path::filename(file);
        }))
      continue;
    if (auto texts = llvm::expectedToOptional(readSources(session, *other)))
      for (std::unique_ptr<llvm::MemoryBuffer> &text : *texts)
        if (isOwn || text->getBufferIdentifier() == file)
          found.push_back(std::move(text));
  }
  if (isIR(package) && file.ends_with(".go"))
    if (auto text = llvm::expectedToOptional(readFile(file)))
      found.push_back(std::move(*text));
  return found;
}

Error Inspection::write(const Package &package, StringRef symbol) const {
  Expected<inspect::Report> report =
      record(package, symbol, /*keepsAlive=*/false);
  if (report && report->stages.back().lines.empty())
    report = record(package, symbol, /*keepsAlive=*/true);
  if (!report)
    return report.takeError();
  inspect::addSourceStages(
      *report, [&](StringRef file) { return findSources(package, file); });
  if (printsText)
    inspect::printText(llvm::outs(), *report);

  std::string file =
      folder.empty() ? "./ssa.html" : (folder + "/" + symbol + ".html").str();
  StringRef parent = path::parent_path(file);
  if (std::error_code code = llvm::sys::fs::create_directories(parent))
    return llvm::createFileError(parent, code);
  std::string page;
  llvm::raw_string_ostream os(page);
  inspect::printPage(os, *report);
  if (Error error = writeFile(file, page))
    return error;
  llvm::outs().flush();
  llvm::errs() << "dumped SSA for " << symbol << " to " << file << '\n';
  return Error::success();
}

Error Inspection::run() {
  llvm::StringSet<> seen;
  for (const Package *package : getCandidates()) {
    if (!seen.empty() && !isRoot(*package))
      break;
    if (!mayDefine(*package))
      continue;
    Compilation compilation(session, package->id);
    if (Error error = translate(*package, compilation))
      return error;
    for (StringRef symbol :
         inspect::findFunctions(compilation.getModule(), name)) {
      if (!seen.insert(symbol).second)
        continue;
      if (folder.empty() && seen.size() > 1)
        llvm::errs() << "GOSSAFUNC also matches " << symbol
                     << "; name it in full, or set GOSSADIR\n";
      else if (Error error = write(*package, symbol))
        return error;
    }
  }
  if (seen.empty())
    llvm::errs() << "warning: GOSSAFUNC=" << name.str()
                 << " matches no function in this build\n";
  return Error::success();
}

Error inspectFunctions(const Session &session, const Builder &builder,
                       Packages roots, StringRef irFile) {
  StringRef setting = getEnvironmentVariable("GOSSAFUNC");
  if (setting.empty())
    return Error::success();
  return Inspection(session, builder, roots, irFile, setting).run();
}

} // namespace gomlir::driver
