// `gomlir env`, `clean` and `version`.

#include "lib/Driver/Commands.h"
#include "lib/Driver/Program.h"
#include "lib/Link/BuildId.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <map>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

namespace gomlir::driver {

using Settings = std::map<std::string, std::string>;

/// The go command's settings, and ours.
static Expected<Settings> readSettings(const Session &session) {
  Expected<std::string> output = session.env.runGo({"env", "-json"});
  if (!output)
    return output.takeError();
  Expected<Settings> settings = json::parse<Settings>(*output);
  if (settings) {
    (*settings)["CC"] =
        llvm::join(session.env.getCCompiler(load::CLanguage::C), " ");
    (*settings)["CXX"] =
        llvm::join(session.env.getCCompiler(load::CLanguage::Cxx), " ");
    (*settings)["GOMLIRCACHE"] = session.cache.getFolder();
    (*settings)["GOMLIRFLAGS"] = session.env.get("GOMLIRFLAGS");
    (*settings)["GOMLIRLIB"] = session.env.getLibraryFolder();
  }
  return settings;
}

Error runEnv(Session &session, Arguments arguments) {
  bool isJson = false;
  FlagSet flags(
      "env [-json] [-changed] [NAME...] | -w NAME=VALUE... | -u NAME...");
  flags.add("json", "print JSON", isJson);
  if (Error error = flags.parse(arguments))
    return error;
  Expected<Settings> settings = readSettings(session);
  if (!settings)
    return settings.takeError();

  if (isJson) {
    json::Object object;
    for (const auto &[name, value] : *settings)
      if (arguments.empty() || llvm::is_contained(arguments, name))
        object[name] = value;
    llvm::outs() << llvm::formatv("{0:2}\n", json::Value(std::move(object)));
  } else if (arguments.empty()) {
    for (const auto &[name, value] : *settings)
      llvm::outs() << name << '=' << quoteForShell(value) << '\n';
  } else {
    for (const std::string &name : arguments)
      llvm::outs() << (*settings)[name] << '\n';
  }
  return Error::success();
}

static Error removeProgram(StringRef path) {
  if (link::readBuildId(path).empty())
    return Error::success();
  std::error_code code = llvm::sys::fs::remove(path);
  return code ? llvm::createFileError(path, code) : Error::success();
}

Error runClean(Session &session, Arguments arguments) {
  bool clearsCache = false;
  bool clearsTests = false;
  bool clearsModules = false;
  bool uninstalls = false;
  FlagSet flags("clean [-cache] [-testcache] [-modcache] [-i] [PACKAGES]");
  flags.add("cache", "empty the build cache", clearsCache);
  flags.add("testcache", "forget the results of tests", clearsTests);
  flags.add("i", "also remove installed programs", uninstalls);
  flags.add("modcache", "empty the go command's module cache", clearsModules);
  for (StringRef name : {"fuzzcache", "r"})
    flags.addUnsupported(name);
  session.addBuildFlags(flags);
  if (Error error = flags.parse(arguments))
    return error;
  if (session.options.isDryRun)
    return flags.refuse("-n: not supported");
  if (clearsCache || clearsTests || clearsModules) {
    if (!arguments.empty())
      return flags.refuse(llvm::Twine(clearsCache   ? "-cache"
                                      : clearsTests ? "-testcache"
                                                    : "-modcache") +
                          " cannot be used with package arguments");
    if (clearsCache)
      session.cache.clear();
    else if (clearsTests)
      session.cache.clear(cache::EntryKind::TestResult);
    return clearsModules ? session.env.runGo({"clean", "-modcache"}).takeError()
                         : Error::success();
  }

  load::Loader loader = session.createLoader();
  if (Error error = loader.loadPatterns(arguments))
    return error;
  for (const load::Package *root : loader.getGraph().roots) {
    if (root->folder.empty())
      return load::checkLoadErrors(root);
    std::string program = joinPath(root->folder, getProgramName(root->id));
    std::vector<std::string> paths{program + ".test"};
    if (root->isCommand())
      paths.push_back(program);
    if (root->isCommand() && uninstalls && !root->isStandard)
      paths.push_back(root->installPath);
    for (StringRef path : paths)
      if (Error error = removeProgram(path))
        return error;
  }
  return Error::success();
}

Error runVersion(Session &session, Arguments arguments) {
  FlagSet flags("version [-m] [FILE...]");
  if (Error error = flags.parse(arguments))
    return error;
  llvm::outs() << "gomlir version " GOMLIR_VERSION " go1."
               << load::supportedGoVersion << " linux/" << load::getHostArch()
               << " LLVM " LLVM_VERSION_STRING "\n";
  return Error::success();
}

} // namespace gomlir::driver
