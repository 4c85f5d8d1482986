// `gomlir build`, `install` and `run`.

#include "lib/Driver/Commands.h"
#include "lib/Driver/Inspection.h"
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

static bool isIRFile(StringRef path) {
  return path.ends_with(".mlir") || path.ends_with(".mlirbc");
}

namespace {
/// What the arguments of a command name: packages, Go files or a file of IR.
class Build {
public:
  explicit Build(const Session &session)
      : session(session), loader(session.createLoader()), builder(session) {}

  Error load(Arguments arguments);
  Packages getRoots() const { return roots; }
  std::string getName(const Package &package) const;

  Error check();
  /// Compiles what the root imports, and prints the root's IR.
  Expected<std::string> print(const Package &root, Stage stage);
  /// Prints the root and all that it imports as one module.
  Expected<std::string> printProgram(const Package &main, Stage stage);

  Error compile();
  /// Links a root that was compiled.
  Error link(const Package &main, StringRef output);

private:
  Error loadIR(StringRef path);

  const Session &session;
  load::Loader loader;
  Builder builder;
  std::vector<const Package *> roots;
  std::string firstFile;
  /// Package main, if it comes from a file of IR, and the key of its object.
  std::optional<Compilation> ir;
  cache::Digest irKey{};
  std::vector<std::string> irPackages;
};
} // namespace

Error Build::loadIR(StringRef path) {
  auto text = readFile(path);
  if (!text)
    return text.takeError();
  ir.emplace(session, "main");
  if (Error error = ir->parseIR(std::move(*text)))
    return error;
  if (ir->getPath() != "main")
    return createStringError(path + ": the module's go.package is not main");
  irPackages = ir->getPackages();
  return loader.loadCommand(ir->getImports()).takeError();
}

Error Build::load(Arguments arguments) {
  if (!arguments.empty())
    firstFile = arguments.front();
  if (arguments.size() > 1 && llvm::any_of(arguments, isIRFile))
    return createStringError("a file of IR must be the only input");
  for (StringRef argument : arguments)
    if (argument.contains('@') && !argument.ends_with(".go") &&
        !fs::exists(argument))
      return createStringError(argument + ": versions are not supported; "
                                          "build within a module");
  if (Error error = isIRFile(firstFile) ? loadIR(firstFile)
                                        : loader.loadPatterns(arguments))
    return error;

  // A folder that holds only tests has nothing to build.
  llvm::copy_if(loader.getGraph().roots, std::back_inserter(roots),
                [&](const Package *root) {
                  return ir || !root->files.empty() || !root->error.empty();
                });
  if (roots.empty() && loader.getGraph().roots.size() == 1)
    return createStringError("no non-test Go files in " +
                             loader.getGraph().roots.front()->folder);
  return load::checkLoadErrors(load::getClosure(roots));
}

std::string Build::getName(const Package &package) const {
  if (package.id == "command-line-arguments")
    return llvm::sys::path::stem(firstFile).str();
  return getProgramName(package.id);
}

Error Build::check() {
  // IR was verified as it was read.
  if (ir)
    return Error::success();
  Error errors = Error::success();
  for (const Package *root : roots) {
    Expected<SourceTexts> texts = readSources(session, *root);
    Frontend frontend(*root);
    errors =
        llvm::joinErrors(std::move(errors),
                         texts ? checkOnly(session, frontend, std::move(*texts))
                               : texts.takeError());
  }
  return errors;
}

Expected<std::string> Build::print(const Package &root, Stage stage) {
  std::optional<Compilation> translated;
  Compilation &compilation = ir ? *ir : translated.emplace(session, root.id);
  if (!ir) {
    Expected<SourceTexts> texts = readSources(session, root);
    if (!texts)
      return texts.takeError();
    Frontend frontend(root, getFrontendOptions(session, root));
    if (Error error = compilation.translate(frontend, std::move(*texts)))
      return error;
  }
  SummaryReader summaries;
  if (stage >= Stage::Inlined) {
    if (Error error = builder.build(getImports(root)))
      return error;
    summaries = builder.getSummariesFor(root);
  }
  if (Error error =
          compilation.optimize(summaries, std::min(stage, Stage::Optimized)))
    return error;
  return compilation.print(stage);
}

Expected<std::string> Build::printProgram(const Package &main, Stage stage) {
  if (ir || !main.isCommand())
    return createStringError("-whole-program needs the source of a package "
                             "main, which " +
                             (ir ? firstFile : main.id) + " is not");
  Compilation program(session, main.id);
  for (const Package *package : load::getInitOrder(main)) {
    Expected<SourceTexts> texts = readSources(session, *package);
    if (!texts)
      return texts.takeError();
    Frontend frontend(
        *package, getFrontendOptions(session, *package),
        [&](const Package &import) { return readSources(session, import); });
    if (Error error = program.include(frontend, std::move(*texts)))
      return error;
  }
  if (Error error = program.optimize({}, std::min(stage, Stage::Optimized)))
    return error;
  return program.print(stage);
}

Error Build::compile() {
  if (!ir) {
    if (Error error = builder.build(roots))
      return error;
    return inspectFunctions(session, builder, roots);
  }

  const Package &main = *roots.front();
  if (Error error = builder.build(getImports(main)))
    return error;
  if (Error error = ir->optimize(builder.getSummariesFor(main)))
    return error;
  if (Error error = ir->emitToCache().moveInto(irKey))
    return error;
  return inspectFunctions(session, builder, roots, firstFile);
}

Error Build::link(const Package &main, StringRef output) {
  return linkProgram(session,
                     {loader.getGraph(), builder, main,
                      ir ? irKey : builder.getResult(main).key, irPackages},
                     output);
}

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

static bool namesFolder(StringRef output) {
  return output.ends_with("/") || fs::is_directory(output);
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

static Error compileAndLink(Build &build, const Outputs &outputs) {
  if (Error error = build.compile())
    return error;
  for (const auto &[main, path] : outputs) {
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
  flags.addUnsupported("json");
  if (Error error = parseBuildFlags(session, flags, arguments))
    return error;
  if (isWhole && !stage)
    return flags.refuse("-whole-program needs -emit");

  Build build(session);
  if (Error error = build.load(arguments))
    return error;
  if (isSyntaxOnly)
    return build.check();
  if (stage)
    return printStage(build, *stage, isWhole, output);
  Expected<Outputs> outputs = chooseOutputs(build, output);
  if (!outputs)
    return outputs.takeError();
  return compileAndLink(build, *outputs);
}

Error runInstall(Session &session, Arguments arguments) {
  FlagSet flags("install [FLAGS] [PACKAGES]");
  if (Error error = parseBuildFlags(session, flags, arguments))
    return error;
  Build build(session);
  if (Error error = build.load(arguments))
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
  return compileAndLink(build, outputs);
}

Error runRun(Session &session, Arguments arguments) {
  std::string exec;
  FlagSet flags("run [FLAGS] PACKAGE | FILE.go... | FILE.mlir [ARGUMENTS]");
  flags.add("exec COMMAND", "start the program through COMMAND", exec);
  if (Error error = parseBuildFlags(session, flags, arguments))
    return error;
  if (arguments.empty())
    return createStringError("no go files listed");
  Arguments inputs = arguments.take_while(
      [](StringRef argument) { return argument.ends_with(".go"); });
  if (inputs.empty())
    inputs = arguments.take_front();

  Build build(session);
  if (Error error = build.load(inputs))
    return error;
  if (build.getRoots().size() != 1)
    return createStringError(inputs.front() + " must match one package");
  const Package &main = *build.getRoots().front();
  if (!main.isCommand())
    return createStringError("package " + main.id + " is not a main package");
  TemporaryFolder folder;
  Expected<std::string> path = folder.getPathFor(build.getName(main));
  if (!path)
    return path.takeError();
  if (Error error = compileAndLink(build, {{&main, *path}}))
    return error;

  Command command{getLauncher(session, exec)};
  command.arguments.push_back(*path);
  llvm::append_range(command.arguments, arguments.drop_front(inputs.size()));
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
