#include "lib/Driver/Crash.h"

#include "lib/Support/Files.h"
#include "lib/Support/Interrupt.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <mutex>
#include <set>
#include <unistd.h>

using llvm::Error;
using llvm::StringRef;
using llvm::sys::path::parent_path;
namespace fs = llvm::sys::fs;

namespace gomlir::driver {

namespace {
/// Files keep their absolute paths, below the reproducer's `root`.
struct Reproducer {
  void addFile(StringRef path) { files.insert(getAbsolutePath(path)); }
  void addModuleFiles(StringRef folder);
  std::string getScript();
  llvm::Expected<std::string> write();

  std::mutex mutex;
  std::string workingDirectory = getWorkingDirectory();
  std::vector<std::string> arguments;
  std::set<std::string> files;
  std::set<std::string> folders;
};
} // namespace

static Reproducer &getReproducer() {
  static auto *reproducer = new Reproducer;
  return *reproducer;
}

void Reproducer::addModuleFiles(StringRef folder) {
  addFile(joinPath(folder, "default.pgo"));
  for (; !folder.empty(); folder = parent_path(folder))
    for (StringRef name :
         {"go.mod", "go.sum", "go.work", "go.work.sum", "vendor/modules.txt"})
      addFile(joinPath(folder, name));
}

/// Also adds the files that the arguments name.
std::string Reproducer::getScript() {
  std::string script =
      "#!/bin/sh\nroot=$(cd \"$(dirname \"$0\")\" && pwd)/root\n"
      "mkdir -p \"$root\"" +
      quoteForShell(workingDirectory) + " && cd \"$root\"" +
      quoteForShell(workingDirectory) + " &&\n";
  for (const char *name :
       {"CGO_ENABLED", "GOAMD64", "GOARCH", "GOARM64", "GOEXPERIMENT",
        "GOFLAGS", "GOMLIRFLAGS", "GORISCV64"})
    if (StringRef value = getEnvironmentVariable(name); !value.empty())
      script += name + ("=" + quoteForShell(value)) + " ";
  script += "gomlir";
  for (StringRef argument : arguments) {
    StringRef value =
        argument.starts_with("-") ? argument.split('=').second : argument;
    addFile(joinPath(workingDirectory, value));
    if (!value.starts_with("/") || value.starts_with("/dev/")) {
      script += " " + quoteForShell(argument);
      continue;
    }
    script += " " + argument.drop_back(value.size()).str() + "\"$root\"" +
              quoteForShell(value);
  }
  return script + "\n";
}

/// Gives the path of the script.
llvm::Expected<std::string> Reproducer::write() {
  llvm::SmallString<128> folder;
  if (std::error_code code = fs::createUniqueDirectory("gomlir-crash", folder))
    return llvm::errorCodeToError(code);
  const std::string script = joinPath(folder, "reproduce.sh");
  if (Error error = writeFile(script, getScript()))
    return error;
  for (StringRef each : folders)
    addModuleFiles(each);
  for (const std::string &file : files) {
    if (!fs::is_regular_file(file))
      continue;
    const std::string copy = joinPath(folder, "root" + file);
    std::ignore = fs::create_directories(parent_path(copy));
    if (std::error_code code = fs::copy_file(file, copy))
      return llvm::createFileError(copy, code);
  }
  return script;
}

static void onCrash(void *) {
  // The crash may have left a lock of the allocator's held.
  constexpr unsigned patience = 60;
  std::signal(SIGALRM, SIG_DFL);
  alarm(patience);
  std::scoped_lock lock(getReproducer().mutex);
  if (llvm::Expected<std::string> script = getReproducer().write())
    llvm::errs() << "gomlir: to reproduce the crash, run: sh " << *script
                 << "\n\tIts folder holds copies of your source files.\n";
  else
    llvm::errs() << "gomlir: cannot write a reproducer: "
                 << llvm::toString(script.takeError()) << '\n';
  removeTemporaryPaths();
}

void writeReproducerOnCrash(llvm::ArrayRef<std::string> arguments) {
  getReproducer().arguments = arguments;
  llvm::sys::AddSignalHandler(onCrash, nullptr);
}

void addToReproducer(llvm::ArrayRef<const load::Package *> packages) {
  Reproducer &reproducer = getReproducer();
  std::scoped_lock lock(reproducer.mutex);
  for (const load::Package *package : packages) {
    const load::Module &module = package->module;
    const bool isDownloaded =
        !module.version.empty() && StringRef(package->folder).contains("@v");
    if (package->isStandard || package->isTestMain() || isDownloaded)
      continue;
    reproducer.folders.insert(package->folder);
    for (StringRef file : llvm::concat<const std::string>(
             package->files, package->assemblyFiles, package->headerFiles,
             package->objectFiles, package->cgo.files))
      reproducer.addFile(file);
    for (StringRef file : package->embedFiles)
      reproducer.addFile(joinPath(package->folder, file));
  }
}

} // namespace gomlir::driver
