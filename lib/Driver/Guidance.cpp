#include "lib/Driver/Guidance.h"

#include "lib/Profile/Counts.h"
#include "lib/Schedule/Passes.h"
#include "lib/Schedule/Script.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Tuning/Space.h"

#include "llvm/Support/FileSystem.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

void GuidanceFlags::addTo(FlagSet &flags, codegen::Options &codegen) {
  flags.add("pgo FILE",
            "optimise by a CPU profile; auto takes default.pgo, off none",
            profile);
  flags.add("fprofile-generate",
            "count each edge, into a .profraw file; =DIR says where",
            [&codegen](StringRef value) {
              codegen.countsEdges = value != "false";
              codegen.countsPath = value == "true" || value == "false"
                                       ? ""
                                       : joinPath(value, "default_%m.profraw");
              return Error::success();
            });
  flags.add("fprofile-use PATH",
            "optimise by those counts, from a file or a folder", counts);
  flags.add("schedule FILE",
            "reorder loops by a script of the transform dialect", schedule);
  flags.add("tuning FILE", "apply a tuning file", tuning);
}

std::string GuidanceFlags::findProfile(const load::Package &root) const {
  if (profile != "auto")
    return profile == "off" || profile.empty() ? "" : getAbsolutePath(profile);
  std::string path = joinPath(root.folder, "default.pgo");
  return root.name == "main" && !root.folder.empty() &&
                 llvm::sys::fs::exists(path)
             ? path
             : "";
}

static std::string describe(mlir::Location loc) {
  auto place = loc->findInstanceOf<mlir::FileLineColLoc>();
  return place ? llvm::formatv("{0}:{1}:{2}", place.getFilename().getValue(),
                               place.getLine(), place.getColumn())
                     .str()
               : "";
}

Error Guidance::readScript(StringRef path) {
  if (Error error = readFile(path).moveInto(script))
    return error;
  mlir::DialectRegistry registry;
  schedule::registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  std::string errors;
  mlir::ScopedDiagnosticHandler handler(&context, [&](mlir::Diagnostic &error) {
    std::string place = describe(error.getLocation());
    errors += (place.empty() ? path.str() : place) + ": " + error.str() + "\n";
  });
  llvm::FailureOr<schedule::Script> parsed =
      schedule::Script::parse(*script, context);
  if (failed(parsed))
    return llvm::make_error<FormattedError>(errors);
  for (const schedule::Script::Entry &entry : parsed->getEntries())
    scheduled.push_back(
        {entry.function.str(), describe(entry.sequence->getLoc())});
  return Error::success();
}

static Error useCounts(StringRef path, const cache::Cache &cache,
                       codegen::Options &codegen) {
  if (codegen.countsEdges)
    return llvm::createStringError(
        "-fprofile-use cannot be used with -fprofile-generate");
  Expected<std::string> counts = profile::mergeCounts(path);
  if (!counts)
    return counts.takeError();
  const cache::Digest key = cache::Hasher().add(*counts).finish();
  codegen.countsPath = cache.getPath(key, cache::EntryKind::Object);
  return cache.put(key, cache::EntryKind::Object, *counts);
}

Expected<std::shared_ptr<const Guidance>>
Guidance::read(const GuidanceFlags &flags, StringRef profilePath,
               const cache::Cache &cache, codegen::Options &codegen) {
  auto guidance = std::make_shared<Guidance>();
  if (!profilePath.empty()) {
    auto file = readFile(profilePath);
    if (!file)
      return file.takeError();
    if (Error error =
            profile::Profile::read(**file).moveInto(guidance->profile))
      return error;
    guidance->profilePath = profilePath;
    guidance->profileDigest =
        cache::Hasher().add((*file)->getBuffer()).finish();
  }
  if (!flags.counts.empty())
    if (Error error = useCounts(flags.counts, cache, codegen))
      return error;
  if (!flags.schedule.empty())
    if (Error error = guidance->readScript(flags.schedule))
      return error;
  if (!flags.tuning.empty()) {
    auto file = readFile(flags.tuning);
    if (!file)
      return file.takeError();
    if (Error error = tuning::File::parse(**file).moveInto(guidance->tuning))
      return error;
  }
  return guidance;
}

void Guidance::warnOfOthers(
    llvm::ArrayRef<const load::Package *> packages) const {
  auto isInBuild = [&](StringRef function) {
    return llvm::any_of(packages, [&](const load::Package *package) {
      return tuning::removePackage(function, package->path).has_value();
    });
  };
  for (const Scheduled &function : scheduled)
    if (!isInBuild(function.name))
      llvm::errs() << function.place
                   << ": warning: the build lacks the package of "
                   << function.name << '\n';
  for (const auto &[path, entry] : tuning.packages)
    if (llvm::none_of(packages, [&](const load::Package *each) {
          return each->path == path;
        }))
      llvm::errs() << entry.place << ": warning: the build has no package "
                   << path << '\n';
  if (profile && profile->getTotal() != 0 &&
      llvm::none_of(profile->getFunctions().keys(), isInBuild))
    llvm::errs() << profilePath
                 << ": warning: no sample is in a package of this build\n";
}

const profile::Profile *
Guidance::findProfile(const load::Package &package) const {
  return profile &&
                 llvm::any_of(profile->getCallers().keys(),
                              [&](StringRef name) {
                                return tuning::removePackage(name, package.path)
                                    .has_value();
                              })
             ? &*profile
             : nullptr;
}

const tuning::PackageEntry *Guidance::findTuning(StringRef path) const {
  auto found = tuning.packages.find(path);
  return found == tuning.packages.end() ? nullptr : &found->second;
}

std::vector<Guidance::Scheduled>
Guidance::findScheduled(const load::Package &package) const {
  std::vector<Scheduled> found;
  for (const Scheduled &function : scheduled)
    if (tuning::removePackage(function.name, package.path) ||
        (!package.isStandard && StringRef(function.name).contains('[')))
      found.push_back(function);
  return found;
}

cache::Digest Guidance::getIdentity(const load::Package &package) const {
  const tuning::PackageEntry *entry = findTuning(package.path);
  return cache::Hasher()
      .add(findProfile(package) ? profileDigest : cache::Digest())
      .add(findScheduled(package).empty() ? "" : script->getBuffer())
      .add((entry ? *entry : tuning::PackageEntry()).describe())
      .finish();
}

} // namespace gomlir::driver
