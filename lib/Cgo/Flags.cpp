#include "lib/Cgo/Flags.h"

#include "lib/Cgo/AllowedFlags.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::cgo {

static Expected<Words> runPkgConfig(const load::Environment &env,
                                    const load::Package &package,
                                    StringRef question) {
  Words options;
  Words names;
  for (StringRef word : package.cgo.pkgConfig) {
    if (!word.starts_with("--") && !isPlainArgument(word))
      return llvm::createStringError("invalid pkg-config package name: " +
                                     word);
    if (word != "--")
      (word.starts_with("--") ? options : names).emplace_back(word);
  }
  if (Error error = checkFlags(env, package.cgo.goroot, Tool::PkgConfig, "",
                               "#cgo pkg-config", options))
    return error;

  Command command{.arguments = splitQuoted(env.get("PKG_CONFIG")),
                  .directory = package.folder};
  if (command.arguments.empty())
    command.arguments.emplace_back("pkg-config");
  command.arguments.emplace_back(question);
  llvm::append_range(command.arguments, options);
  command.arguments.emplace_back("--");
  llvm::append_range(command.arguments, names);
  Expected<ToolOutput> answer = runTool(command);
  if (!answer)
    return answer.takeError();

  // It quotes as a shell would.
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(answer->output, saver, words);
  return Words(words.begin(), words.end());
}

Expected<Flags> collectFlags(const load::Environment &env,
                             const load::Package &package,
                             const Words &defaults) {
  const load::CgoSources &sources = package.cgo;
  Flags flags;
  const struct {
    StringRef name;
    Tool tool;
    const Words &written;
    Words &all;
  } kinds[] = {{"CPPFLAGS", Tool::Compiler, sources.preprocessorFlags,
                flags.preprocessor},
               {"CFLAGS", Tool::Compiler, sources.cFlags, flags.c},
               {"CXXFLAGS", Tool::Compiler, sources.cxxFlags, flags.cxx},
               {"LDFLAGS", Tool::Linker, sources.linkerFlags, flags.linker}};
  for (const auto &[name, tool, written, all] : kinds) {
    const std::string variable = "CGO_" + name.str();
    if (Error error = checkFlags(env, sources.goroot, tool, variable,
                                 "#cgo " + name, written))
      return error;
    all = splitQuoted(env.get(variable.c_str()));
    if (all.empty() && (&all == &flags.c || &all == &flags.cxx))
      all = defaults;
    llvm::append_range(all, written);
  }
  if (sources.pkgConfig.empty())
    return flags;

  auto ask = [&](StringRef question, Tool tool, StringRef variable,
                 Words &all) -> Error {
    Expected<Words> answer = runPkgConfig(env, package, question);
    if (!answer)
      return answer.takeError();
    llvm::append_range(all, *answer);
    return checkFlags(env, sources.goroot, tool, variable,
                      "pkg-config " + question, *answer);
  };
  if (Error error =
          ask("--cflags", Tool::Compiler, "CGO_CFLAGS", flags.preprocessor))
    return error;
  if (Error error = ask("--libs", Tool::Linker, "CGO_LDFLAGS", flags.linker))
    return error;
  return flags;
}

} // namespace gomlir::cgo
