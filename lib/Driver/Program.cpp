#include "lib/Driver/Program.h"

#include "lib/Driver/BuildInfo.h"
#include "lib/Driver/NativeLink.h"
#include "lib/Driver/Objects.h"
#include "lib/Driver/Startup.h"
#include "lib/Link/Archive.h"
#include "lib/Link/BuildId.h"
#include "lib/Link/Linker.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using gomlir::cache::EntryKind;
using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

static Startup describeStartup(const Session &session, const Program &program,
                               Packages packages) {
  std::string info = getBuildInfo(session, program.main, packages);
  std::string version =
      session.options.linkerFlags.stringValues.lookup("runtime").lookup(
          "buildVersion");
  if (version.empty())
    version = program.graph.goVersion;
  Startup startup{
      .strings = {{"go_build_godebug", program.main.defaultGodebug},
                  {"go_build_goroot",
                   session.options.trimPaths ? "" : program.graph.goroot},
                  {"go_build_modinfo", info},
                  {"go_build_version", version}},
      .buildInfo = encodeBuildInfo(version, info)};
  for (const Package *package : packages)
    startup.packages.push_back(package->path);
  if (!program.heldPackages.empty())
    startup.packages = program.heldPackages;
  return startup;
}

static Expected<cache::Digest> cacheStartupObject(const Session &session,
                                                  const Startup &startup) {
  cache::Hasher hasher = session.startKey(session.options.codegen);
  for (const auto &[symbol, text] : startup.strings)
    hasher.add(symbol).add(text);
  for (StringRef path : startup.packages)
    hasher.add(path);
  hasher.add(startup.debuggerScript);
  cache::Digest key = hasher.finish();
  if (session.cache.contains(key, EntryKind::Object))
    return key;

  Expected<std::string> object = emitStartupObject(startup, session.target);
  if (!object)
    return object.takeError();
  if (Error error = session.cache.put(key, EntryKind::Object, *object))
    return error;
  return key;
}

/// Replaces the keys of units with those of their objects.
static Error applyLTO(const Session &session, const Startup &startup,
                      const link::LinkJob &job,
                      std::vector<cache::Digest> &keys) {
  std::vector<std::string> roots;
  for (StringRef path :
       llvm::concat<const std::string>(job.libraries, job.foreignInputs)) {
    Expected<std::vector<std::string>> used = link::readUndefinedSymbols(path);
    if (!used)
      return used.takeError();
    llvm::append_range(roots, *used);
  }
  for (const std::string &path : startup.packages)
    roots.push_back(path + ".init");
  return optimizeProgram(session, keys, roots).moveInto(keys);
}

Error linkProgram(const Session &session, const Program &program,
                  StringRef output) {
  if (session.options.isDryRun) {
    llvm::errs() << "# link " << output << '\n';
    return Error::success();
  }
  std::vector<const Package *> packages = load::getInitOrder(program.main);
  if (!program.heldPackages.empty())
    packages = {&program.main};
  Startup startup = describeStartup(session, program, packages);
  if (session.options.describesVariables) {
    auto script =
        readFile(joinPath(session.env.getLibraryFolder(), "gomlir-gdb.py"));
    if (!script)
      return script.takeError();
    startup.debuggerScript = (*script)->getBuffer();
  }
  Expected<cache::Digest> startupKey = cacheStartupObject(session, startup);
  if (!startupKey)
    return startupKey.takeError();
  std::string runtime = joinPath(session.env.getLibraryFolder(),
                                 session.env.getArch().str() + "/libgort.a");

  Expected<NativeLink> native =
      NativeLink::collect(session, packages, program.objects);
  if (!native)
    return native.takeError();
  if (link::isLibrary(session.options.mode))
    if (Error error = writeHeader(session, program.main, output))
      return error;

  link::LinkJob job{.triple = session.target.triple,
                    .mode = session.options.mode,
                    .foreignInputs = native->foreignInputs,
                    .libraries = {runtime},
                    .compiler = native->compiler,
                    .flags = native->flags,
                    .writesCounts = session.options.codegen.countsEdges,
                    .stripSymbols = session.options.linkerFlags.stripSymbols,
                    .stripDebugInfo =
                        session.options.linkerFlags.stripDebugInfo,
                    .output = output.str()};
  if (session.guidance->profile)
    job.hotSymbols = session.guidance->profile->getFunctionsByHeat();
  cache::Hasher hasher;
  hasher.add(session.guidance->profileDigest);
  hasher.add(job.stripSymbols)
      .add(job.stripDebugInfo)
      .add(*startupKey)
      .add(native->identity);
  std::vector<cache::Digest> keys;
  for (const Package *package : packages)
    hasher.add(keys.emplace_back(
        package == &program.main ? program.mainKey
                                 : program.builder.getResult(*package).key));
  // The key of a unit, unlike that of an object, lacks its level.
  if (session.options.usesLTO)
    for (const Package *package : packages)
      hasher.add(session.getTunedOptions(package->path).optLevel);
  if (Error error = hasher.addFile(runtime))
    return error;
  for (StringRef input : session.options.linkInputs) {
    hasher.add(input);
    if (input.consume_front("-Wl,"))
      llvm::append_range(job.libraries, llvm::map_range(llvm::split(input, ','),
                                                        [](StringRef word) {
                                                          return word.str();
                                                        }));
    else
      job.libraries.push_back(input.str());
    if (llvm::sys::fs::is_regular_file(input))
      if (Error error = hasher.addFile(input))
        return error;
  }
  job.buildId = cache::toHex(hasher.finish());
  if (!session.options.ignoreCache && native->isRepeatable &&
      llvm::sys::fs::can_execute(output) &&
      link::readBuildId(output) == job.buildId)
    return Error::success();

  llvm::append_range(keys, native->units);
  if (session.options.usesLTO)
    if (Error error = applyLTO(session, startup, job, keys))
      return error;
  keys.push_back(*startupKey);
  for (const cache::Digest &key : keys)
    job.inputs.push_back(session.cache.getPath(key, EntryKind::Object));
  return link::linkProgram(job);
}

std::string getProgramName(StringRef importPath) {
  StringRef name = llvm::sys::path::filename(importPath);
  StringRef parent = llvm::sys::path::parent_path(importPath);
  unsigned major = 0;
  bool isMajorVersion = name.starts_with("v") && !name.starts_with("v0") &&
                        !name.drop_front().getAsInteger(10, major) && major > 1;
  return (isMajorVersion && !parent.empty() ? llvm::sys::path::filename(parent)
                                            : name)
      .str();
}

std::vector<std::string> getLauncher(const Session &session,
                                     StringRef execFlag) {
  StringRef arch = session.env.getArch();
  if (!execFlag.empty() || arch == load::getHostArch())
    return splitQuoted(execFlag);
  if (auto path = findProgram("go_linux_" + arch.str() + "_exec"))
    return {*path};
  // Debian keeps the target's shared libraries there.
  const std::string machine = session.target.triple.getArchName().str();
  if (auto path = findProgram("qemu-" + machine)) {
    if (!session.env.usesCgo() && session.options.mode == link::BuildMode::Exe)
      return {*path};
    return {*path, "-L", "/usr/" + machine + "-linux-gnu"};
  }
  return {};
}

} // namespace gomlir::driver
