#include "lib/Driver/BuildInfo.h"

#include "lib/Support/Quote.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"

using gomlir::load::Package;
using llvm::StringRef;

namespace gomlir::driver {

static void printModule(llvm::raw_ostream &os, StringRef kind,
                        const load::Module &module) {
  os << kind << '\t' << module.path << '\t'
     << (module.version.empty() ? "(devel)" : module.version);
  if (module.replacement)
    printModule(os << '\n', "=>", *module.replacement);
  else
    os << '\t' << module.sum;
  os << '\n';
}

static void printModules(llvm::raw_ostream &os, const Package &main,
                         Packages packages) {
  load::Module own = main.module;
  if (!main.stamp.version.empty())
    own.version = main.stamp.version;
  if (!own.path.empty())
    printModule(os, "mod", own);

  std::map<StringRef, const load::Module *> dependencies;
  for (const Package *package : packages)
    if (!package->module.path.empty() && package->module.path != own.path)
      dependencies[package->module.path] = &package->module;
  for (const load::Module *module : llvm::make_second_range(dependencies))
    printModule(os, "dep", *module);
}

/// A value that holds a space or a quote is written as a Go string.
static std::string quoteSetting(StringRef value) {
  if (value.find_first_of(" \t\r\n\"`") == StringRef::npos)
    return value.str();
  return quoteForGo(value);
}

static std::string getArchLevel(const load::Environment &env) {
  if (std::string level = env.getArchLevel(); !level.empty())
    return level;
  return llvm::StringSwitch<const char *>(env.getArch())
      .Case("amd64", "v1")
      .Case("arm64", "v8.0")
      .Default("rva20u64");
}

static void printSettings(llvm::raw_ostream &os, const Session &session,
                          const Package &main) {
  auto print = [&](StringRef name, StringRef value) {
    if (!value.empty())
      os << "build\t" << name << '=' << quoteSetting(value) << '\n';
  };
  const BuildOptions &options = session.options;
  StringRef arch = session.env.getArch();
  print("-buildmode", link::getName(options.mode));
  print("-compiler", "gomlir");
  if (!options.compilerFlags.empty())
    print("-gcflags", options.compilerFlags.back().text);
  // They may name folders of this machine.
  if (!options.trimPaths)
    print("-ldflags", options.linkerFlags.text);
  StringRef profile = session.guidance->profilePath;
  print("-pgo",
        options.trimPaths ? llvm::sys::path::filename(profile) : profile);
  print("-tags", llvm::join(options.load.tags, ","));
  print("-trimpath", options.trimPaths ? "true" : "");
  print("DefaultGODEBUG", main.defaultGodebug);
  print("CGO_ENABLED", session.env.usesCgo() ? "1" : "0");
  print("GOARCH", arch);
  print("GOEXPERIMENT", session.env.get("GOEXPERIMENT"));
  print("GOOS", "linux");
  print("GO" + arch.upper(), getArchLevel(session.env));
  for (StringRef setting : main.stamp.settings)
    print(setting.split('=').first, setting.split('=').second);
}

std::string getBuildInfo(const Session &session, const Package &main,
                         Packages packages) {
  // Tools search programs for these.
  constexpr StringRef startMark = "3077af0c9274080241e1c107e6d618e6";
  constexpr StringRef endMark = "f932433186182072008242104116d8f2";
  std::string text = llvm::fromHex(startMark);
  llvm::raw_string_ostream os(text);
  os << "path\t" << main.getImportPath() << '\n';
  printModules(os, main, packages);
  printSettings(os, session, main);
  return text + llvm::fromHex(endMark);
}

std::string encodeBuildInfo(StringRef goVersion, StringRef text) {
  constexpr size_t headerSize = 32;
  constexpr char pointerSize = 8;
  constexpr char stringsFollow = 2;
  std::string bytes = "\xff Go buildinf:";
  llvm::append_values(bytes, pointerSize, stringsFollow);
  bytes.resize(headerSize);
  llvm::raw_string_ostream os(bytes);
  for (StringRef string : {goVersion, text}) {
    llvm::encodeULEB128(string.size(), os);
    os << string;
  }
  return bytes;
}

} // namespace gomlir::driver
