#include "lib/Driver/Session.h"

#include "lib/Driver/CodeGeneratorId.h"
#include "lib/Frontend/Frontend.h"
#include "lib/Link/BuildId.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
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

static Error parseCompilerFlags(StringRef text, BuildOptions &options) {
  StringRef pattern;
  if (text = text.trim(); !text.starts_with("-"))
    std::tie(pattern, text) = text.split('=');
  options.explainedPattern.reset();
  for (const std::string &word : splitQuoted(text)) {
    if (!llvm::is_contained({"-m", "-m=1", "-m=2"}, word))
      return llvm::createStringError(word + " is not supported");
    options.explainedPattern = pattern;
  }
  return Error::success();
}

bool Session::explains(const load::Package &package) const {
  const std::optional<std::string> &pattern = options.explainedPattern;
  return pattern && (pattern->empty() ? package.isRoot
                                      : matchesPattern(*pattern, package));
}

void Session::addCompilerFlags(FlagSet &flags) {
  auto addLevel = [&](StringRef name, StringRef help, unsigned level) {
    flags.add(name, help, [this, level](StringRef) {
      options.codegen.optLevel = level;
      return Error::success();
    });
  };
  addLevel("O0", "do not optimise", 0);
  addLevel("O", "", 1);
  addLevel("O1", "optimise a little", 1);
  addLevel("O2", "optimise; the default", 2);
  addLevel("O3", "optimise more", 3);
  flags.add("march CPU", "use all that a processor, or `native`, can do",
            [this](StringRef name) { return target.selectProcessor(name); });
  flags.add(
      "gcflags FLAGS",
      "-m says what escapes, is inlined, checked and vectorised",
      [this](StringRef text) { return parseCompilerFlags(text, options); });
  flags.add("flto", "optimise the whole program when it is linked",
            options.usesLTO);
  flags.add("g", "emit DWARF", options.codegen.debugInfo);
  flags.add("verify", "verify the IR after each pass", options.codegen.verify);
  flags.add("ferror-limit N", "print at most N errors; 0 prints all",
            options.style.errorLimit);
  options.passes.addTo(flags);
}

static Error parseLinkerFlags(StringRef text, BuildOptions &options) {
  FlagSet flags("link");
  flags.add("s", "", options.stripSymbols);
  flags.add("w", "", options.stripDebugInfo);
  flags.add("X DEFINITION", "", [&](StringRef definition) -> Error {
    auto [symbol, value] = definition.split('=');
    auto [package, name] = symbol.rsplit('.');
    if (name.empty() || !definition.contains('='))
      return llvm::createStringError("it must read importpath.name=value");
    options.stringValues[package][name] = value;
    return Error::success();
  });

  text.consume_front("all=");
  std::vector<std::string> words = splitQuoted(text);
  for (Arguments rest = words; !rest.empty();) {
    if (!flags.defines(rest.front()))
      return llvm::createStringError(rest.front() + " is not supported");
    if (Error error = flags.parseOne(rest))
      return error;
  }
  return Error::success();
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
            [this](StringRef text) { return parseLinkerFlags(text, options); });
  for (StringRef spelling : {"mod MODE", "modfile FILE", "modcacherw"})
    flags.add(spelling, "as for the go command",
              [this, spelling](StringRef value) {
                options.load.goFlags.push_back(
                    ("-" + spelling.split(' ').first + "=" + value).str());
                return Error::success();
              });

  flags.addUnsupported("buildmode MODE", {"default", "exe"});
  flags.addUnsupported("buildvcs", {"auto"});
  flags.addUnsupported("pgo FILE", {"auto", "off"});
  for (StringRef spelling :
       {"asan", "asmflags FLAGS", "compiler NAME", "cover", "covermode MODE",
        "coverpkg LIST", "gccgoflags FLAGS", "installsuffix SUFFIX",
        "linkshared", "msan", "n", "overlay FILE", "pkgdir DIR", "race",
        "toolexec COMMAND", "work", "x"})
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
  return {env, std::move(loadOptions)};
}

static cache::Hasher startKeyFor(const Session &session, StringRef producer) {
  const codegen::Options &options = session.options.codegen;
  cache::Hasher hasher;
  hasher.add(producer).add(session.env.getArch());
  hasher.add(session.target.cpu).add(session.target.features);
  hasher.add(options.optLevel).add(options.debugInfo);
  return hasher;
}

cache::Hasher Session::startKey() const {
  cache::Hasher hasher = startKeyFor(*this, compilerId);
  hasher.add(options.usesLTO);
  return hasher;
}

cache::Hasher Session::startObjectKey() const {
  return startKeyFor(*this, codeGeneratorId);
}

} // namespace gomlir::driver
