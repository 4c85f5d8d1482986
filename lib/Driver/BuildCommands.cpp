// `gomlir build`, `install` and `run`.

#include "lib/Driver/Build.h"
#include "lib/Driver/Commands.h"
#include "lib/Driver/Program.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>

using gomlir::load::Package;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace gomlir::driver {

static Error createParentFolder(StringRef path) {
  StringRef folder = llvm::sys::path::parent_path(path);
  if (folder.empty())
    return Error::success();
  if (std::error_code code = fs::create_directories(folder))
    return llvm::createFileError(folder, code);
  return Error::success();
}

/// Refuses to replace what is not the output of an earlier build.
static Error prepareOutput(StringRef path) {
  fs::file_status status;
  llvm::file_magic magic;
  if (!fs::status(path, status) && fs::is_regular_file(status) &&
      status.getSize() != 0 && !llvm::identify_magic(path, magic) &&
      magic == llvm::file_magic::unknown)
    return createStringError("build output \"" + path +
                             "\" already exists and is not an object file");
  if (fs::is_directory(status))
    return createStringError("build output \"" + path +
                             "\" already exists and is a directory");
  return createParentFolder(path);
}

static Error printStage(Build &build, Stage stage, bool isWhole,
                        StringRef output) {
  if (build.getRoots().size() > 1 && !output.empty() && !namesFolder(output))
    return createStringError("cannot write multiple packages to " + output);
  for (const Package *root : build.getRoots()) {
    Expected<std::string> text =
        isWhole ? build.printProgram(*root, stage) : build.print(*root, stage);
    if (!text)
      return text.takeError();
    std::string path = output.empty() ? "-" : output.str();
    if (namesFolder(output))
      path = joinPath(output,
                      root->id + (stage == Stage::LLVMIR ? ".ll" : ".mlir"));
    if (Error error = createParentFolder(path))
      return error;
    if (Error error = writeFile(path, *text))
      return error;
  }
  return Error::success();
}

using Outputs = std::vector<std::pair<const Package *, std::string>>;

static Error compileAndLink(const Session &session, Build &build,
                            const Outputs &outputs) {
  if (Error error = build.compile())
    return error;
  for (const auto &[main, path] : outputs) {
    if (!session.options.isDryRun)
      if (Error error = prepareOutput(path))
        return error;
    if (Error error = build.link(*main, path))
      return error;
  }
  return Error::success();
}

static Expected<Outputs> chooseOutputs(const Build &build, StringRef output) {
  Packages roots = build.getRoots();
  Outputs outputs;
  if (namesFolder(output)) {
    for (const Package *root : roots)
      if (root->isCommand())
        outputs.emplace_back(root, joinPath(output, build.getName(*root)));
    if (outputs.empty())
      return createStringError("no main packages to build");
  } else if (roots.size() == 1 && roots.front()->isCommand()) {
    outputs.emplace_back(roots.front(), output.empty()
                                            ? build.getName(*roots.front())
                                            : output.str());
  } else if (!output.empty() && output != "/dev/null") {
    return createStringError(
        roots.size() > 1
            ? "cannot write multiple packages to non-directory " + output
            : "-o needs a main package: " + output + " would not be a program");
  }
  return outputs;
}

static Error parseBuildFlags(Session &session, FlagSet &flags,
                             Arguments &arguments) {
  flags.add("v", "print each package that is compiled",
            session.options.printPackages);
  session.addBuildFlags(flags);
  if (Error error = session.applyDefaults(flags))
    return error;
  return flags.parse(arguments);
}

Error runBuild(Session &session, Arguments arguments) {
  std::string output;
  std::optional<Stage> stage;
  bool isWhole = false;
  bool isSyntaxOnly = false;
  FlagSet flags("build [FLAGS] [PACKAGES | FILE.go... | FILE.mlir]");
  flags.add("o PATH", "write to this file, or into this folder", output);
  flags.add("emit STAGE",
            "print IR: go, flat, inlined, optimized, gort, gossa, "
            "llvm-dialect or llvm-ir",
            [&](StringRef name) -> Error {
              stage = parseStage(name);
              return stage ? Error::success()
                           : createStringError("unknown stage");
            });
  flags.add("whole-program", "with -emit, print all packages as one module",
            isWhole);
  flags.add("fsyntax-only", "only check the packages", isSyntaxOnly);
  std::string spacePath;
  flags.add("tuning-space FILE", "also list what a tuning file can set",
            spacePath);
  flags.addUnsupported("json");
  if (Error error = parseBuildFlags(session, flags, arguments))
    return error;
  if (isWhole && !stage)
    return flags.refuse("-whole-program needs -emit");
  // C would not be part of the module.
  if (isWhole)
    session.env.disableCgo();
  if (stage && session.options.isDryRun)
    return flags.refuse("-n cannot be used with -emit");

  Build build(session);
  if (Error error = build.load("build", arguments))
    return error;
  if (isSyntaxOnly)
    return build.check();
  if (stage)
    return printStage(build, *stage, isWhole, output);
  Expected<Outputs> outputs = chooseOutputs(build, output);
  if (!outputs)
    return outputs.takeError();
  if (!outputs->empty())
    if (Error error = build.stamp(arguments))
      return error;
  if (Error error = compileAndLink(session, build, *outputs);
      error || spacePath.empty() || session.options.isDryRun)
    return error;
  Expected<std::string> space = build.describeTuningSpace();
  return space ? writeFile(spacePath, *space) : space.takeError();
}

Error runInstall(Session &session, Arguments arguments) {
  FlagSet flags("install [FLAGS] [PACKAGES | PACKAGES@VERSION]");
  if (Error error = parseBuildFlags(session, flags, arguments))
    return error;
  if (Error error = session.refuseLibrary(flags))
    return error;
  Build build(session);
  if (Error error = build.load("install", arguments))
    return error;
  if (Error error = build.stamp(arguments))
    return error;

  Outputs outputs;
  std::string gobin = session.env.get("GOBIN");
  for (const Package *root : build.getRoots()) {
    if (!root->isCommand())
      continue;
    if (root->isStandard)
      return createStringError("will not replace " + root->id +
                               " in GOROOT; "
                               "use `gomlir build -o`");
    if (!root->installPath.empty())
      outputs.emplace_back(root, root->installPath);
    else if (!gobin.empty() && session.env.getArch() == load::getHostArch())
      outputs.emplace_back(root, joinPath(gobin, build.getName(*root)));
    else
      return createStringError("no install location for " + root->id);
  }
  return compileAndLink(session, build, outputs);
}

Error runRun(Session &session, Arguments arguments) {
  std::string exec;
  FlagSet flags(
      "run [FLAGS] PACKAGE[@VERSION] | FILE.go... | FILE.mlir [ARGUMENTS]");
  flags.add("exec COMMAND", "start the program through COMMAND", exec);
  if (Error error = parseBuildFlags(session, flags, arguments))
    return error;
  if (Error error = session.refuseLibrary(flags))
    return error;
  if (arguments.empty())
    return createStringError("no go files listed");
  Arguments inputs = arguments.take_while(
      [](StringRef argument) { return argument.ends_with(".go"); });
  if (inputs.empty())
    inputs = arguments.take_front();

  Build build(session);
  if (Error error = build.load("run", inputs))
    return error;
  if (build.getRoots().size() != 1)
    return createStringError(inputs.front() + " must match one package");
  const Package &main = *build.getRoots().front();
  if (!main.isCommand())
    return createStringError("package " + main.id + " is not a main package");
  if (session.options.vcsMode == "true")
    if (Error error = build.stamp(inputs))
      return error;
  TemporaryFolder folder;
  Expected<std::string> path = folder.getPathFor(build.getName(main));
  if (!path)
    return path.takeError();
  if (Error error = compileAndLink(session, build, {{&main, *path}}))
    return error;

  Command command{getLauncher(session, exec)};
  command.arguments.push_back(*path);
  llvm::append_range(command.arguments, arguments.drop_front(inputs.size()));
  if (session.options.isDryRun) {
    llvm::errs() << command.str() << '\n';
    return Error::success();
  }
  // The terminal sends these to the program too, which decides what they mean.
  // Unlike SIG_IGN, a handler is not inherited.
  for (int signal : {SIGINT, SIGQUIT})
    std::signal(signal, [](int) {});
  Expected<ExitStatus> status = runCommand(command);
  if (!status)
    return status.takeError();
  if (!status->isSuccess())
    return llvm::make_error<FormattedError>(status->describe());
  return Error::success();
}

} // namespace gomlir::driver
