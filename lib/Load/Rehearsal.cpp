#include "lib/Load/Rehearsal.h"

#include "lib/Support/Error.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using llvm::Expected;
using llvm::StringRef;

namespace gomlir::load {

/// `literal` is a Go string literal. The fields that are read here have no
/// character that needs an escape.
static RehearsedProgram readBuildInfo(StringRef literal) {
  constexpr StringRef tab = R"(\t)";
  constexpr StringRef newline = R"(\n)";
  RehearsedProgram program;
  literal = literal.substr(literal.find(R"(path\t)"));
  for (StringRef line : llvm::split(literal, newline)) {
    auto [kind, fields] = line.split(tab);
    auto [first, rest] = fields.split(tab);
    if (kind == "path") {
      program.importPath = first;
    } else if (kind == "mod") {
      program.modulePath = first;
      if (StringRef version = rest.split(tab).first; version != "(devel)")
        program.stamp.version = version;
    } else if (kind == "build" && first.starts_with("vcs")) {
      program.stamp.settings.push_back(first.str());
    }
  }
  return program;
}

/// A failed rehearsal prints its errors amid its script, in which no line
/// starts with a word and a colon.
static llvm::Error dropScript(const FormattedError &error) {
  std::string text = error.message(), causes;
  if (StringRef(text).contains("$WORK"))
    for (StringRef line : llvm::split(text, '\n'))
      if (line.split(' ').first.ends_with(":") && !line.starts_with("\t"))
        (causes += line) += '\n';
  return llvm::make_error<FormattedError>(causes.empty() ? text : causes);
}

Expected<std::vector<RehearsedProgram>>
rehearse(const Environment &env, StringRef verb,
         llvm::ArrayRef<std::string> arguments) {
  // Without -a nothing is said of a program that gc has installed already.
  std::vector<std::string> command{verb.str(), "-n", "-a", "-pgo=off"};
  llvm::append_range(command, arguments);
  Expected<ToolOutput> printed = env.captureGo(command);
  if (!printed)
    return llvm::handleErrors(printed.takeError(), dropScript);
  std::vector<RehearsedProgram> programs;
  for (StringRef line : llvm::split(printed->errors, '\n')) {
    if (line.consume_front("modinfo "))
      programs.push_back(readBuildInfo(line));
    else if (line.starts_with("go: "))
      llvm::errs() << line << '\n';
  }
  return programs;
}

bool isUnderVersionControl(StringRef folder) {
  for (; !folder.empty(); folder = llvm::sys::path::parent_path(folder))
    for (StringRef name : {".git", ".hg", ".svn", ".bzr", ".fslckout"})
      if (llvm::sys::fs::exists(joinPath(folder, name)))
        return true;
  return false;
}

llvm::Error writeModuleFor(const Environment &env,
                           const RehearsedProgram &program, StringRef path) {
  // No GODEBUG default is older.
  constexpr unsigned oldestDefaults = 20;
  auto write = [&](unsigned defaults) {
    return writeFile(path,
                     llvm::formatv("module command-line-arguments\n"
                                   "go 1.{0}\n"
                                   "godebug default=go1.{1}\n"
                                   "require {2} {3}\n",
                                   supportedGoVersion, defaults,
                                   program.modulePath, program.stamp.version)
                         .str());
  };
  if (llvm::Error error = write(supportedGoVersion))
    return error;
  Expected<std::string> version = env.runGo(
      {"list", "-mod=mod", "-m", "-f={{.GoVersion}}", program.modulePath});
  if (!version)
    return version.takeError();
  return write(std::max(parseGoVersion(*version), oldestDefaults));
}

} // namespace gomlir::load
