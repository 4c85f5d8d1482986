// lld runs as a process of its own. As a library it would bring every LLVM back
// end into the compiler, and slow the start of each run.

#include "lib/Link/Linker.h"

#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VersionTuple.h"

using llvm::Expected;
using llvm::StringRef;
using llvm::sys::fs::exists;

namespace gomlir::link {

static Expected<std::string> findLinker() {
  if (auto path = llvm::sys::findProgramByName("ld.lld", {GOMLIR_LLVM_TOOLS}))
    return *path;
  std::string name = "ld.lld-" + std::to_string(LLVM_VERSION_MAJOR);
  if (auto path = llvm::sys::findProgramByName(name))
    return *path;
  return llvm::createStringError("cannot find the linker " + name);
}

/// Debian keeps native libraries in one place and cross libraries in another.
static Expected<std::string> findLibc(const std::string &system) {
  for (const std::string &folder :
       {"/usr/lib/" + system, "/usr/" + system + "/lib"})
    if (exists(folder + "/libc.a"))
      return folder;
  return llvm::createStringError("cannot find the static C library for " +
                                 system + "; install its libc6-dev package");
}

static Expected<std::string> findLibgcc(const std::string &system) {
  std::string newest;
  llvm::VersionTuple newestVersion;
  for (const char *root : {"/usr/lib/gcc/", "/usr/lib/gcc-cross/"}) {
    for (StringRef name : listFolder(root + system)) {
      std::string folder = joinPath(root + system, name);
      llvm::VersionTuple version;
      if (!version.tryParse(name) && version > newestVersion &&
          exists(folder + "/libgcc_eh.a")) {
        newest = folder;
        newestVersion = version;
      }
    }
  }
  if (newest.empty())
    return llvm::createStringError("cannot find libgcc for " + system +
                                   "; install its libgcc-dev package");
  return newest;
}

/// lld names objects by their paths in the cache, which mean nothing to anyone.
/// Symbols are Go's names already.
static std::string explainFailure(StringRef output) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (StringRef line : llvm::split(output, '\n')) {
    if (auto [tool, message] = line.split(": error: "); !message.empty()) {
      os << "link: " << message << '\n';
    } else if (line.starts_with(">>>") && line.contains(":(")) {
      StringRef user = line.split(":(").second.split(") in archive ").first;
      if (!line.contains(") in archive "))
        user = user.drop_back();
      os << "\tused by " << user << '\n';
    } else if (!line.empty() && !line.starts_with(">>>")) {
      os << line << '\n';
    }
  }
  return text;
}

llvm::Error linkProgram(const LinkJob &job) {
  std::string system =
      llvm::Triple::getArchTypeName(job.triple.getArch()).str() + "-linux-gnu";
  Expected<std::string> linker = findLinker();
  if (!linker)
    return linker.takeError();
  Expected<std::string> libc = findLibc(system);
  if (!libc)
    return libc.takeError();
  Expected<std::string> libgcc = findLibgcc(system);
  if (!libgcc)
    return libgcc.takeError();

  // No --icf: functions that were folded would lose their own tracebacks.
  Command command{{*linker, "-static", "--gc-sections", "--eh-frame-hdr",
                   "--no-demangle", "-z", "noexecstack",
                   "--build-id=0x" + job.buildId, "-L" + *libc, "-L" + *libgcc,
                   *libc + "/crt1.o", *libc + "/crti.o",
                   *libgcc + "/crtbeginT.o"}};
  std::vector<std::string> &arguments = command.arguments;
  arguments.emplace_back("--whole-archive");
  llvm::append_range(arguments, job.inputs);
  arguments.emplace_back("--no-whole-archive");
  llvm::append_range(arguments, job.libraries);
  llvm::append_values(arguments, "-lgcc", "-lgcc_eh", "-lm", "-lc",
                      *libgcc + "/crtend.o", *libc + "/crtn.o");
  if (job.stripSymbols || job.stripDebugInfo)
    arguments.emplace_back(job.stripSymbols ? "--strip-all" : "--strip-debug");

  return replaceFile(job.output, [&](StringRef temporary) -> llvm::Error {
    llvm::append_values(arguments, "-o", temporary.str());
    std::string output;
    Expected<ExitStatus> status =
        runCommand(command, [&](StringRef text) { output += text; });
    if (!status)
      return status.takeError();
    if (status->isSuccess())
      return llvm::Error::success();
    if (output.empty())
      return llvm::createStringError("the linker failed: " +
                                     status->describe());
    return llvm::make_error<FormattedError>(explainFailure(output));
  });
}

} // namespace gomlir::link
