#include "lib/Driver/TuningSpace.h"

#include "lib/Driver/Advice.h"
#include "lib/Tuning/Space.h"

using llvm::Error;
using llvm::Expected;

namespace gomlir::driver {

constexpr unsigned maxTileDepth = 3;

/// Only compiling shows which nests can be tiled.
static Error findTileDepths(const Variant &variant,
                            const load::Package &package,
                            tuning::PackageSpace &space) {
  std::vector<schedule::Tiling> probes;
  for (const tuning::FunctionPlace &function : space.functions) {
    for (const tuning::LoopPlace &loop : function.loops) {
      for (unsigned depth = 2; depth <= std::min(loop.chain, maxTileDepth);
           ++depth) {
        probes.push_back(describeTiling(loop, std::vector<int64_t>(depth, 2)));
        probes.back().onPossible = [&space, &loop, depth] {
          space.tileDepths[&loop] = std::max(space.tileDepths[&loop], depth);
        };
      }
    }
  }
  if (probes.empty())
    return Error::success();
  Expected<SourceTexts> texts = readSources(variant.session, package);
  if (!texts)
    return texts.takeError();
  Compilation compilation(variant.session, package);
  Frontend frontend(package, getFrontendOptions(variant.session, package));
  if (Error error = compilation.translate(frontend, std::move(*texts)))
    return error;
  if (Error error =
          compilation.optimize(variant.builder.getSummariesFor(package)))
    return error;
  compilation.getPipeline().schedules.tilings = std::move(probes);
  Error error = compilation.print(Stage::GoSSA).takeError();
  // The build has said all that.
  compilation.takeMessages();
  return error;
}

Expected<std::string> describeTuningSpace(const Variant &variant) {
  const std::optional<profile::Profile> &profile =
      variant.session.guidance->profile;
  std::vector<tuning::PackageSpace> spaces;
  llvm::StringSet<> seen;
  const std::vector<const load::Package *> packages =
      load::getClosure(variant.roots);
  for (const load::Package *package : llvm::reverse(packages)) {
    if (package->files.empty() || package->isRuntime() ||
        !seen.insert(package->path).second)
      continue;
    tuning::PackageSpace &space =
        spaces.emplace_back(tuning::PackageSpace{package->path});
    // Without a profile, the library's functions would bury the program's.
    if (package->isStandard && !profile)
      continue;
    Expected<SourceTexts> texts = readSources(variant.session, *package);
    if (!texts)
      return texts.takeError();
    Frontend frontend(*package);
    frontend.parse(std::move(*texts));
    space.functions = tuning::findPlaces(frontend.getFiles());
    if (!package->isStandard)
      if (Error error = findTileDepths(variant, *package, space))
        return error;
  }
  return tuning::writeSpace(spaces, profile ? &*profile : nullptr);
}

} // namespace gomlir::driver
