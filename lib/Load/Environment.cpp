#include "lib/Load/Environment.h"

#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::createStringError;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

namespace gomlir::load {

StringRef getHostArch() {
#if defined(__aarch64__)
  return "arm64";
#elif defined(__riscv)
  return "riscv64";
#else
  return "amd64";
#endif
}

unsigned parseGoVersion(StringRef version) {
  version.consume_front("go");
  unsigned minor = 0;
  if (!version.consume_front("1.") || version.consumeInteger(10, minor))
    return 0;
  return minor;
}

llvm::Error checkGoVersion(StringRef version) {
  if (parseGoVersion(version) == supportedGoVersion)
    return llvm::Error::success();
  return createStringError("Go 1." + Twine(supportedGoVersion) +
                           " is required, but the go command is " + version);
}

static llvm::StringMap<std::string> readSavedSettings() {
  llvm::SmallString<128> path = getEnvironmentVariable("GOENV");
  if (path.empty() && llvm::sys::path::user_config_directory(path))
    llvm::sys::path::append(path, "go", "env");

  llvm::StringMap<std::string> settings;
  if (path == "off")
    return settings;
  if (auto file = llvm::MemoryBuffer::getFile(path))
    for (StringRef line : llvm::split((*file)->getBuffer(), '\n'))
      settings[line.split('=').first] = line.split('=').second;
  return settings;
}

std::string Environment::get(const char *name) const {
  StringRef value = getEnvironmentVariable(name);
  return value.empty() ? savedSettings.lookup(name) : value.str();
}

std::string Environment::getArchLevel() const {
  return get(("GO" + StringRef(arch).upper()).c_str());
}

static std::string findLibraryFolder() {
  std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  using llvm::sys::path::parent_path;
  return joinPath(parent_path(parent_path(self)), "lib/gomlir");
}

Expected<Environment> Environment::read() {
  Environment env;
  env.savedSettings = readSavedSettings();

  if (std::string os = env.get("GOOS"); !os.empty() && os != "linux")
    return createStringError("unsupported GOOS=" + os + ": it must be linux");
  env.arch = env.get("GOARCH");
  if (env.arch.empty())
    env.arch = getHostArch();
  if (!llvm::is_contained({"amd64", "arm64", "riscv64"}, env.arch))
    return createStringError("unsupported GOARCH=" + env.arch +
                             ": it must be amd64, arm64 or riscv64");

  env.libraryFolder = findLibraryFolder();
  return env;
}

std::vector<std::string> Environment::getCCompiler(CLanguage language) const {
  const bool isCxx = language == CLanguage::Cxx;
  std::vector<std::string> words = splitQuoted(get(isCxx ? "CXX" : "CC"));
  if (words.empty()) {
    words = {(isCxx ? "clang++-" : "clang-") +
             std::to_string(LLVM_VERSION_MAJOR)};
    if (arch != getHostArch())
      words.push_back("--target=" +
                      (arch == "amd64"   ? "x86_64"
                       : arch == "arm64" ? "aarch64"
                                         : arch) +
                      "-linux-gnu");
    else if (!findProgram(words.front()))
      words = {isCxx ? "c++" : "cc"};
  }
  if (auto path = findProgram(words.front()))
    words.front() = *path;
  return words;
}

std::string Environment::getCCompilerSetting(CLanguage language) const {
  return (language == CLanguage::Cxx ? "CXX='" : "CC='") +
         llvm::join(getCCompiler(language), "' '") + "'";
}

void Environment::detectCgo() {
  if (std::string setting = get("CGO_ENABLED");
      setting == "0" || setting == "1")
    isCgoEnabled = setting == "1";
  else
    isCgoEnabled =
        arch == getHostArch() &&
        (!get("CC").empty() ||
         llvm::sys::fs::can_execute(getCCompiler(CLanguage::C).front()));
}

bool Environment::isInModule() const {
  if (std::string work = get("GOWORK"); !work.empty() && work != "off")
    return true;
  std::string here = getWorkingDirectory();
  for (StringRef folder = here; !folder.empty();
       folder = llvm::sys::path::parent_path(folder))
    for (StringRef name : {"go.mod", "go.work"})
      if (llvm::sys::fs::exists(joinPath(folder, name)))
        return true;
  return false;
}

Expected<std::string> Environment::findGo() {
  // `./dev` leaves this link where it had to fetch a Go of its own.
  std::string fetched = joinPath(findLibraryFolder(), "goroot/bin/go");
  if (llvm::sys::fs::can_execute(fetched))
    return fetched;
  if (auto found = findProgram("go"))
    return *found;
  return createStringError("cannot find the go command on PATH; install Go 1." +
                           Twine(supportedGoVersion));
}

Expected<std::string>
Environment::runGo(llvm::ArrayRef<std::string> arguments) const {
  Expected<ToolOutput> printed = captureGo(arguments);
  if (!printed)
    return printed.takeError();
  llvm::errs() << printed->errors;
  return std::move(printed->output);
}

Expected<ToolOutput>
Environment::captureGo(llvm::ArrayRef<std::string> arguments) const {
  Expected<std::string> go = findGo();
  if (!go)
    return go.takeError();

  Command command{
      .arguments = {*go},
      .environment = {"GOOS=linux", "GOARCH=" + arch,
                      isCgoEnabled ? "CGO_ENABLED=1" : "CGO_ENABLED=0",
                      "GOGC=800"},
      .directory = moduleFolder};
  if (!moduleFolder.empty())
    command.environment.emplace_back("GOWORK=off");
  llvm::append_range(command.arguments, arguments);
  Expected<ToolOutput> said = runTool(command);
  if (said || arguments.front() == "env")
    return said;

  // An older go fails on flags that it lacks; its version is the real cause.
  Expected<std::string> version = runGo({"env", "GOVERSION"});
  llvm::Error cause = version ? checkGoVersion(StringRef(*version).trim())
                              : version.takeError();
  if (!cause)
    return said;
  llvm::consumeError(said.takeError());
  return cause;
}

} // namespace gomlir::load
