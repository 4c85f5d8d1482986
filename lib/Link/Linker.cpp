// lld runs as a process of its own. As a library it would bring every LLVM back
// end into the compiler, and slow the start of each run.

#include "lib/Link/Linker.h"

#include "lib/Link/Archive.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"

#include <csignal>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::sys::fs::exists;

namespace gomlir::link {

using Words = std::vector<std::string>;

constexpr StringRef modeNames[] = {"exe", "pie", "c-archive", "c-shared"};

std::optional<BuildMode> parseBuildMode(StringRef name) {
  const StringRef *found =
      llvm::find(modeNames, name == "default" ? "exe" : name);
  if (found == std::end(modeNames))
    return std::nullopt;
  return static_cast<BuildMode>(found - modeNames);
}

StringRef getName(BuildMode mode) {
  return modeNames[llvm::to_underlying(mode)];
}

static Expected<std::string> findLinker() {
  if (std::string path = GOMLIR_LLVM_TOOLS "/ld.lld"; exists(path))
    return path;
  std::string name = "ld.lld-" + std::to_string(LLVM_VERSION_MAJOR);
  if (auto path = findProgram(name))
    return *path;
  return llvm::createStringError("cannot find the linker " + name +
                                 "; install lld-" +
                                 llvm::Twine(LLVM_VERSION_MAJOR));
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
    if (line.contains("linker command failed") || line.starts_with("collect2:"))
      continue;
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

/// Takes the runtime's start for a library out of its archive.
constexpr const char *libraryStart = "gort_start_library";

/// No --icf: functions that were folded would lose their own tracebacks.
static Words getCommonFlags(const LinkJob &job) {
  Words flags = {"--no-demangle", "-z", "noexecstack"};
  if (job.mode != BuildMode::CArchive)
    llvm::append_values(flags, "--gc-sections", "--eh-frame-hdr",
                        "--build-id=0x" + job.buildId);
  if (isLibrary(job.mode))
    llvm::append_values(flags, "-u", libraryStart);
  if (job.stripSymbols || job.stripDebugInfo)
    flags.emplace_back(job.stripSymbols && job.mode != BuildMode::CArchive
                           ? "--strip-all"
                           : "--strip-debug");
  flags.emplace_back("--whole-archive");
  llvm::append_range(flags, job.inputs);
  if (job.mode != BuildMode::CArchive)
    llvm::append_range(flags, job.foreignInputs);
  flags.emplace_back("--no-whole-archive");
  llvm::append_range(flags, job.libraries);
  return flags;
}

static Expected<Words> getStaticCommand(const LinkJob &job,
                                        const std::string &linker) {
  std::string system =
      llvm::Triple::getArchTypeName(job.triple.getArch()).str() + "-linux-gnu";
  Expected<std::string> libc = findLibc(system);
  if (!libc)
    return libc.takeError();
  Expected<std::string> libgcc = findLibgcc(system);
  if (!libgcc)
    return libgcc.takeError();
  Words words = {linker,
                 "-static",
                 "-L" + *libc,
                 "-L" + *libgcc,
                 *libc + "/crt1.o",
                 *libc + "/crti.o",
                 *libgcc + "/crtbeginT.o"};
  llvm::append_range(words, getCommonFlags(job));
  llvm::append_values(words, "-lgcc", "-lgcc_eh", "-lm", "-lc",
                      *libgcc + "/crtend.o", *libc + "/crtn.o");
  return words;
}

static Words getCompilerCommand(const LinkJob &job, StringRef linker) {
  Words words = job.compiler;
  llvm::append_values(words, "-fuse-ld=lld",
                      "-B" + llvm::sys::path::parent_path(linker).str(),
                      "-pthread");
  // Binding a function at its first call would overrun a goroutine's stack.
  words.emplace_back("-Wl,-z,now");
  // The runtime's threads outlast any `dlclose`.
  if (job.mode == BuildMode::CShared)
    llvm::append_values(
        words, "-shared", "-Wl,-z,nodelete,-Bsymbolic",
        "-Wl,-z,start-stop-visibility=hidden,--exclude-libs=libgort.a");
  else
    words.emplace_back(job.mode == BuildMode::Pie ? "-pie" : "-no-pie");
  for (const std::string &flag : getCommonFlags(job))
    llvm::append_values(words, "-Xlinker", flag);
  llvm::append_range(words, job.flags);
  words.emplace_back("-Wl,--as-needed,-lm");
  return words;
}

static Expected<Words> getProfileFlags(const LinkJob &job,
                                       TemporaryFolder &folder) {
  Words flags;
  if (job.writesCounts) {
    std::string library =
        (GOMLIR_LLVM_TOOLS "/../lib/clang/" + llvm::Twine(LLVM_VERSION_MAJOR) +
         "/lib/linux/libclang_rt.profile-" + job.triple.getArchName() + ".a")
            .str();
    if (!exists(library))
      return llvm::createStringError("-fprofile-generate needs " + library);
    llvm::append_values(flags, "-u", "__llvm_profile_runtime", library);
  }
  if (job.hotSymbols.empty())
    return flags;
  Expected<std::string> order =
      folder.write("order.txt", llvm::join(job.hotSymbols, "\n"));
  if (!order)
    return order.takeError();
  llvm::append_values(flags, "--symbol-ordering-file=" + *order,
                      "--no-warn-symbol-ordering");
  return flags;
}

/// lld removes its own temporary file when a thread of it crashes, unless
/// another thread crashes first and so ends the process.
static void removeLeftovers(StringRef output) {
  const std::string path = getAbsolutePath(output);
  StringRef folder = llvm::sys::path::parent_path(path);
  for (StringRef name : listFolder(folder))
    if (std::string file = joinPath(folder, name);
        file.starts_with(path + ".tmp"))
      std::ignore = llvm::sys::fs::remove(file);
}

static Error runLinker(Words words, StringRef output) {
  llvm::append_values(words, "-o", output.str());
  std::string said;
  Expected<ExitStatus> status =
      runCommand({std::move(words)}, [&](StringRef text) { said += text; });
  if (!status)
    return status.takeError();
  if (status->isSuccess())
    return Error::success();
  removeLeftovers(output);
  // lld maps its output, so that is how it meets a full disk.
  if (status->signal == SIGBUS || StringRef(said).contains("Bus error"))
    return llvm::createStringError(
        "write " + output +
        ": the linker got a bus error; most likely no space left on device");
  if (said.empty())
    return llvm::createStringError("the linker failed: " + status->describe());
  return llvm::make_error<FormattedError>(explainFailure(said));
}

/// Go and its runtime become one object, whose tables are in order whichever
/// linker takes it later. Collecting garbage would drop the unwind tables, so
/// the inputs must have no dead code that refers to missing symbols.
static Error linkArchive(const LinkJob &job, const std::string &linker) {
  TemporaryFolder folder;
  Expected<std::string> script =
      folder.write("go.ld", "SECTIONS { .text 0 : { *(.text .text.*) } }\n");
  if (!script)
    return script.takeError();
  Words words = {linker, "-r", "--force-group-allocation", "-T", *script};
  llvm::append_range(words, getCommonFlags(job));
  // Programs need not link libm for these.
  for (StringRef name : {"ceil", "floor", "roundeven", "trunc"})
    llvm::append_values(words, "--wrap=" + name.str(),
                        "--wrap=" + name.str() + "f");
  for (const std::string &input : job.foreignInputs) {
    Expected<Words> used = readUndefinedSymbols(input);
    if (!used)
      return used.takeError();
    // The others would be undefined in the program, even where C's use is weak.
    for (StringRef name : *used)
      if (name.starts_with("_cgo") || name == "crosscall2")
        llvm::append_values(words, "-u", name.str());
  }

  Expected<std::string> object = folder.getPathFor("go.o");
  if (!object)
    return object.takeError();
  if (Error error = runLinker(std::move(words), *object))
    return error;
  Words members = job.foreignInputs;
  members.push_back(*object);
  Expected<std::string> archive = mergeIntoLibrary(members);
  return archive ? writeFile(job.output, *archive) : archive.takeError();
}

Error linkProgram(LinkJob job) {
  TemporaryFolder folder;
  Expected<Words> profileFlags = getProfileFlags(job, folder);
  if (!profileFlags)
    return profileFlags.takeError();
  llvm::append_range(job.libraries, *profileFlags);
  Expected<std::string> linker = findLinker();
  if (!linker)
    return linker.takeError();
  if (job.mode == BuildMode::CArchive)
    return linkArchive(job, *linker);
  Expected<Words> words = job.compiler.empty()
                              ? getStaticCommand(job, *linker)
                              : getCompilerCommand(job, *linker);
  if (!words)
    return words.takeError();
  // `-rdynamic`, which LeakSanitizer implies, would export all of Go and so
  // keep its dead code. Only position-independent code hides its symbols
  // itself.
  if (!job.compiler.empty() && job.mode == BuildMode::Exe) {
    Expected<std::string> script =
        folder.write("go.map", "{ local: *.*; gort_*; };\n");
    if (!script)
      return script.takeError();
    llvm::append_values(*words, "-Xlinker", "--version-script=" + *script);
  }
  return replaceFile(job.output, [&](StringRef temporary) {
    return runLinker(*words, temporary);
  });
}

} // namespace gomlir::link
