#include "lib/Driver/Session.h"

#include "lib/Driver/CodeGeneratorId.h"
#include "lib/Driver/Sanitizers.h"
#include "lib/Frontend/Frontend.h"
#include "lib/Link/BuildId.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

static Expected<std::string> getCompilerId() {
  std::string id = getEnvironmentVariable("GOMLIR_COMPILER_ID").str();
  if (id.empty())
    id = link::readBuildId("/proc/self/exe");
  if (id.empty())
    return llvm::createStringError("cannot read the compiler's own build id");
  return id;
}

Expected<Session> Session::create() {
  Expected<load::Environment> env = load::Environment::read();
  if (!env)
    return env.takeError();
  env->detectCgo();
  Expected<codegen::Target> target =
      codegen::Target::get(env->getArch(), env->getArchLevel());
  if (!target)
    return target.takeError();
  Expected<std::string> folder = cache::Cache::getDefaultFolder();
  if (!folder)
    return folder.takeError();
  Expected<cache::Cache> cache = cache::Cache::open(*folder);
  if (!cache)
    return cache.takeError();
  Expected<std::string> id = getCompilerId();
  if (!id)
    return id.takeError();
  return Session{
      std::move(*env),
      std::move(*target),
      std::move(*cache),
      std::move(*id),
      {.codegen = {.threads =
                       llvm::hardware_concurrency().compute_thread_count()},
       .style = getDefaultDiagnosticStyle()}};
}

const CompilerFlags &
Session::getCompilerFlags(const load::Package &package) const {
  for (const CompilerFlags &flags : llvm::reverse(options.compilerFlags))
    if (flags.pattern.empty() ? package.isRoot
                              : matchesPattern(flags.pattern, package))
      return flags;
  static const CompilerFlags none;
  return none;
}

codegen::Options Session::getTunedOptions(StringRef path) const {
  codegen::Options result = options.codegen;
  if (const tuning::PackageEntry *entry = guidance->findTuning(path))
    result.optLevel = entry->level.value_or(result.optLevel);
  return result;
}

codegen::Options
Session::getCodeGenOptions(const load::Package &package) const {
  codegen::Options result = getTunedOptions(package.path);
  if (getCompilerFlags(package).isUnoptimized)
    result.optLevel = 0;
  return result;
}

Error Session::selectTarget(StringRef name) {
  llvm::Triple triple(llvm::Triple::normalize(name));
  StringRef arch = triple.getArch() == llvm::Triple::x86_64    ? "amd64"
                   : triple.getArch() == llvm::Triple::aarch64 ? "arm64"
                   : triple.isRISCV64()                        ? "riscv64"
                                                               : "";
  if (arch.empty() || !triple.isLittleEndian() || !triple.isOSLinux() ||
      !llvm::is_contained({"", "gnu"}, triple.getEnvironmentName()))
    return llvm::createStringError(
        "it must be x86_64-linux-gnu, aarch64-linux-gnu or riscv64-linux-gnu");
  env.setArch(arch);
  if (Error error =
          codegen::Target::get(arch, env.getArchLevel()).moveInto(target))
    return error;
  return options.processor.empty() ? Error::success()
                                   : target.selectProcessor(options.processor);
}

void Session::addCompilerFlags(FlagSet &flags) {
  auto addLevel = [&](StringRef name, StringRef help, unsigned level) {
    flags.add(name, help, [this, name, level](StringRef) {
      options.codegen.optLevel = level;
      options.favorsSize = name == "Os";
      options.reordersFloats = name == "Ofast";
      return Error::success();
    });
  };
  addLevel("O0", "do not optimise", 0);
  addLevel("O", "", 1);
  addLevel("O1", "optimise a little", 1);
  addLevel("O2", "optimise; the default", 2);
  addLevel("O3", "optimise more", 3);
  addLevel("Os", "optimise for size", 2);
  addLevel("Ofast", "as -O3, and reorder float arithmetic", 3);
  flags.add("target TRIPLE", "compile for a triple, whatever GOARCH says",
            [this](StringRef triple) { return selectTarget(triple); });
  flags.add("march CPU", "use all that a processor, or `native`, can do",
            [this](StringRef name) {
              options.processor = name;
              return target.selectProcessor(name);
            });
  flags.add("gcflags FLAGS",
            "-m says what the optimisers did; -N and -l mean -O0",
            [this](StringRef text) {
              return CompilerFlags::parse(text).moveInto(
                  options.compilerFlags.emplace_back());
            });
  flags.add("flto", "optimise the whole program when it is linked",
            options.usesLTO);
  auto addDebugLevel = [&](StringRef name, StringRef help, unsigned level) {
    flags.add(name, help, [this, level](StringRef value) {
      bool isOn = false;
      Error error = parseBool(value).moveInto(isOn);
      options.codegen.debugInfo = isOn && level >= 1;
      options.describesVariables = isOn && level >= 2;
      return error;
    });
  };
  addDebugLevel("g", "emit DWARF, for a debugger", 2);
  addDebugLevel("g0", "", 0);
  addDebugLevel("g1", "emit DWARF with only lines and inlined calls", 1);
  addDebugLevel("g2", "", 2);
  addDebugLevel("g3", "", 2);
  addDebugLevel("ggdb", "", 2);
  addDebugLevel("gline-tables-only", "", 1);
  flags.add("verify", "verify the IR after each pass", options.codegen.verify);
  flags.add("ferror-limit N", "print at most N errors; 0 prints all",
            options.style.errorLimit);
  addSanitizerFlags(*this, flags);
  options.passes.addTo(flags);
}

void Session::addBuildModeFlag(FlagSet &flags) {
  flags.add("buildmode MODE", "exe, pie, c-archive or c-shared",
            [this](StringRef name) -> Error {
              std::optional<link::BuildMode> mode = link::parseBuildMode(name);
              if (!mode)
                return llvm::createStringError("not supported");
              options.mode = *mode;
              // Nothing else would remove its dead code.
              options.usesLTO |= mode == link::BuildMode::CArchive;
              target.isPositionIndependent = mode != link::BuildMode::Exe;
              return Error::success();
            });
}

Error Session::refuseLibrary(const FlagSet &flags) const {
  if (!link::isLibrary(options.mode))
    return Error::success();
  return flags.refuse("-buildmode=" + link::getName(options.mode) +
                      " is only for `gomlir build`");
}

void Session::addBuildFlags(FlagSet &flags) {
  addCompilerFlags(flags);
  flags.add("C DIR", "change to DIR first", [this](StringRef folder) {
    std::error_code code = llvm::sys::fs::set_current_path(folder);
    options.style.workingDirectory =
        getDefaultDiagnosticStyle().workingDirectory;
    return llvm::errorCodeToError(code);
  });
  flags.add("a", "compile packages even if they are cached",
            options.ignoreCache);
  flags.add("p N", "compile N packages at once", options.codegen.threads);
  flags.add("trimpath", "name files by their import paths", options.trimPaths);
  flags.add("tags LIST", "further build tags", [this](StringRef list) {
    llvm::SmallVector<StringRef> tags;
    llvm::SplitString(list, tags, ", ");
    options.load.tags = std::vector<std::string>(tags.begin(), tags.end());
    return Error::success();
  });
  flags.add("ldflags FLAGS", "-s, -w and -X importpath.name=value",
            [this](StringRef text) {
              return LinkerFlags::parse(text).moveInto(options.linkerFlags);
            });
  flags.add("asmflags FLAGS", "", checkAssemblerFlags);
  flags.add("n", "say what would be done, but do nothing", options.isDryRun);
  flags.add("x", "print the commands", [this](StringRef value) -> Error {
    Error error = parseBool(value).moveInto(options.printsCommands);
    if (options.printsCommands)
      echoCommands();
    return error;
  });
  flags.add(
      "buildvcs", "record the state of version control; true, false or auto",
      [this](StringRef value) -> Error {
        Expected<bool> isOn = value == "auto" ? true : parseBool(value);
        if (isOn)
          options.vcsMode = value == "auto" ? value : llvm::toStringRef(*isOn);
        return isOn.takeError();
      });
  flags.add("overlay FILE", "as for the go command", [this](StringRef path) {
    return load::Overlay::read(path).moveInto(options.load.overlay);
  });
  // It names a folder for gc's archives, which no release of Go still installs.
  flags.add("installsuffix SUFFIX", "",
            [](StringRef) { return Error::success(); });
  for (StringRef spelling : {"mod MODE", "modfile FILE", "modcacherw"})
    flags.add(spelling, "as for the go command",
              [this, spelling](StringRef value) {
                options.load.goFlags.push_back(
                    ("-" + spelling.split(' ').first + "=" + value).str());
                return Error::success();
              });

  addBuildModeFlag(flags);
  flags.addUnsupported("compiler NAME", {"gc"});
  options.guidance.addTo(flags, options.codegen);
  for (StringRef spelling :
       {"cover", "covermode MODE", "coverpkg LIST", "gccgoflags FLAGS",
        "linkshared", "pkgdir DIR", "race", "toolexec COMMAND", "work"})
    flags.addUnsupported(spelling);
}

Error Session::applyDefaults(const FlagSet &flags) const {
  if (Error error = flags.parseDefaults(env.get("GOFLAGS")))
    return error;
  return flags.parseDefaults(env.get("GOMLIRFLAGS"));
}

load::Loader Session::createLoader() const {
  load::LoadOptions loadOptions = options.load;
  loadOptions.cache = &cache;
  if (StringRef tag = getBuildTag(options.codegen.sanitizer); !tag.empty())
    loadOptions.tags.emplace_back(tag);
  loadOptions.readCgoFile = [this](const load::Package &package,
                                   size_t index) -> Expected<StringRef> {
    Expected<const cgo::Translation &> translation = cgo->get(*this, package);
    if (!translation)
      return translation.takeError();
    return translation->goTexts[index];
  };
  return {env, std::move(loadOptions)};
}

static cache::Hasher startKeyFor(const Session &session, StringRef producer,
                                 const codegen::Options &options) {
  cache::Hasher hasher;
  hasher.add(producer).add(session.env.getArch());
  hasher.add(session.target.cpu)
      .add(session.target.features)
      .add(session.target.isPositionIndependent);
  hasher.add(options.optLevel)
      .add(options.debugInfo)
      .add(llvm::to_underlying(options.sanitizer));
  // Counts that are read lie in the cache, under the hash of their contents.
  hasher.add(options.countsEdges)
      .add(options.countsEdges ? StringRef(options.countsPath)
                               : llvm::sys::path::filename(options.countsPath));
  return hasher;
}

cache::Hasher Session::startKey(const codegen::Options &codegen) const {
  cache::Hasher hasher = startKeyFor(*this, compilerId, codegen);
  hasher.add(options.usesLTO);
  if (options.describesVariables)
    hasher.add("variables");
  if (options.favorsSize)
    hasher.add("size");
  return hasher;
}

cache::Hasher Session::startObjectKey(const codegen::Options &codegen) const {
  return startKeyFor(*this, codeGeneratorId, codegen);
}

} // namespace gomlir::driver
