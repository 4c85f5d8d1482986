// `gomlir test`. The go command writes each test's main package; this builds
// and runs it, and reports as `go test` does.

#include "lib/Driver/Commands.h"
#include "lib/Driver/Program.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <chrono>

using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

namespace {
struct TestOptions {
  std::vector<std::string> patterns;
  /// The flags of package testing, by name.
  llvm::StringMap<std::string> testFlags{{"timeout", "10m0s"}};
  /// What else the test program is given.
  std::vector<std::string> arguments;
  std::string output;
  std::string exec;
  std::string vet;
  bool isCompileOnly = false;
  bool isJson = false;

  bool isSet(StringRef name) const {
    std::string value = testFlags.lookup(name);
    return !value.empty() && value != "false";
  }
  /// Whether the output of a test that passes is shown.
  bool showsOutput() const {
    return patterns.empty() || isSet("v") || isSet("bench") || isSet("list");
  }
};

class Tester {
public:
  Tester(const Session &session, TestOptions options)
      : session(session), options(std::move(options)),
        loader(session.createLoader()), builder(session) {}

  Error run();

private:
  /// These return whether the package passed.
  Expected<bool> test(const Package &package);
  Expected<bool> execute(const Package &package, StringRef program);

  Error buildJsonConverter();
  Expected<std::string> chooseProgramPath(const Package &package);
  Command getCommand(const Package &package, StringRef program) const;
  /// Reports a package whose tests did not run.
  void reportWithoutRunning(const Package &package, StringRef action,
                            const llvm::Twine &line) const;

  const Session &session;
  TestOptions options;
  load::Loader loader;
  Builder builder;
  TemporaryFolder folder;
  std::string jsonConverter;
};
} // namespace

static void addTestFlags(FlagSet &flags, TestOptions &options) {
  // Each is accepted with and without its prefix.
  for (StringRef spelling :
       {"test.artifacts", "test.bench REGEXP", "test.benchmem",
        "test.benchtime TIME", "test.count N", "test.cpu LIST", "test.failfast",
        "test.fullpath", "test.list REGEXP", "test.outputdir DIR",
        "test.parallel N", "test.run REGEXP", "test.short", "test.shuffle SEED",
        "test.skip REGEXP", "test.timeout TIME", "test.v"}) {
    StringRef bare = spelling.split('.').second;
    auto set = [&options, name = bare.split(' ').first](StringRef value) {
      options.testFlags[name] =
          name == "outputdir" ? getAbsolutePath(value) : value.str();
      return Error::success();
    };
    flags.add(bare, "as for go test", set);
    flags.add(spelling, "", set);
  }
  for (StringRef spelling :
       {"blockprofile FILE", "blockprofilerate N", "coverprofile FILE",
        "cpuprofile FILE", "fuzz REGEXP", "fuzzminimizetime TIME",
        "fuzztime TIME", "memprofile FILE", "memprofilerate N",
        "mutexprofile FILE", "mutexprofilefraction N", "trace FILE"})
    flags.addUnsupported(spelling);
}

static Expected<TestOptions> parseFlags(Session &session, Arguments arguments) {
  TestOptions options;
  FlagSet flags("test [FLAGS] [PACKAGES] [FLAGS] [-args ARGUMENTS]");
  flags.add("c", "write the test program, but do not run it",
            options.isCompileOnly);
  flags.add("o PATH", "write it to this file, or into this folder",
            options.output);
  flags.add("exec COMMAND", "start it through COMMAND", options.exec);
  flags.add("json", "print events as JSON", options.isJson);
  flags.add("vet LIST", "accepted, but vets nothing", options.vet);
  addTestFlags(flags, options);
  session.addBuildFlags(flags);
  if (Error error = session.applyDefaults(flags))
    return error;

  // A flag that is unknown here belongs to the test, and ends the packages.
  bool mayBePattern = true;
  while (!arguments.empty()) {
    StringRef next = arguments.front();
    if (next == "-args" || next == "--args" || next == "--") {
      llvm::append_range(options.arguments,
                         arguments.drop_front(next == "--" ? 0 : 1));
      break;
    }
    if (flags.defines(next) || next == "-h") {
      if (Error error = flags.parseOne(arguments))
        return error;
      mayBePattern &= options.patterns.empty();
      continue;
    }
    mayBePattern &= !FlagSet::isFlag(next);
    (mayBePattern ? options.patterns : options.arguments)
        .push_back(arguments.consume_front());
  }
  if (options.isCompileOnly && !options.arguments.empty())
    return flags.refuse("unknown flag or argument with -c: " +
                        options.arguments.front());
  return options;
}

void Tester::reportWithoutRunning(const Package &package, StringRef action,
                                  const llvm::Twine &line) const {
  std::string text = (line + "\n").str();
  if (!options.isJson) {
    llvm::outs() << text;
    return;
  }
  for (StringRef step : {StringRef("start"), StringRef("output"), action}) {
    llvm::json::Object event{{"Action", step}, {"Package", package.id}};
    if (step == "output")
      event["Output"] = text;
    llvm::outs() << llvm::json::Value(std::move(event)) << '\n';
  }
}

/// Go ships the converter as source, so it is built like any other program.
Error Tester::buildJsonConverter() {
  load::Loader toolLoader = session.createLoader();
  if (Error error = toolLoader.loadPatterns({"cmd/test2json"}))
    return error;
  const load::PackageGraph &graph = toolLoader.getGraph();
  Builder toolBuilder(session);
  if (Error error = toolBuilder.build(graph.roots))
    return error;
  if (Error error = folder.getPathFor("test2json").moveInto(jsonConverter))
    return error;
  const Package &main = *graph.roots.front();
  return linkProgram(
      session, {graph, toolBuilder, main, toolBuilder.getResult(main).key},
      jsonConverter);
}

Command Tester::getCommand(const Package &package, StringRef program) const {
  Command command{.environment = {"PWD=" + package.folder,
                                  "PATH=" + loader.getGraph().goroot + "/bin:" +
                                      getEnvironmentVariable("PATH").str()},
                  .directory = package.folder};
  std::vector<std::string> &words = command.arguments;
  if (options.isJson) {
    words = getLauncher(session, "");
    llvm::append_values(words, jsonConverter, "-t", "-p", package.id);
  }
  llvm::append_range(words, getLauncher(session, options.exec));
  llvm::append_values(words, getAbsolutePath(program), "-test.paniconexit0");
  for (const auto &[name, value] : options.testFlags)
    words.push_back(("-test." + name + "=" + value).str());
  if (options.isJson)
    words.emplace_back("-test.v=test2json");
  llvm::append_range(words, options.arguments);
  return command;
}

Expected<bool> Tester::execute(const Package &package, StringRef program) {
  bool isStreamed = options.isJson || options.showsOutput();
  std::string output;
  auto start = std::chrono::steady_clock::now();
  Expected<ExitStatus> status =
      runCommand(getCommand(package, program), [&](StringRef text) {
        output += text;
        if (isStreamed)
          (llvm::outs() << text).flush();
      });
  if (!status)
    return status.takeError();
  std::chrono::duration<double> elapsed =
      std::chrono::steady_clock::now() - start;
  bool hasPassed = status->isSuccess();
  if (options.isJson)
    return hasPassed;

  llvm::raw_ostream &os = llvm::outs();
  if (!hasPassed && !isStreamed)
    os << output;
  if ((isStreamed || !hasPassed) && !output.empty() && output.back() != '\n')
    os << '\n';
  if (!hasPassed && (options.patterns.empty() || status->signal))
    os << status->describe() << '\n';
  os << (hasPassed ? "ok  \t" : "FAIL\t") << package.id << '\t'
     << llvm::format("%.3fs", elapsed.count());
  if (hasPassed &&
      StringRef(output).contains("testing: warning: no tests to run\n"))
    os << " [no tests to run]";
  os << '\n';
  return hasPassed;
}

Expected<std::string> Tester::chooseProgramPath(const Package &package) {
  std::string name =
      (package.id == "command-line-arguments" ? package.name
                                              : getProgramName(package.id)) +
      ".test";
  StringRef output = options.output;
  if (output.empty())
    return options.isCompileOnly ? name : folder.getPathFor(name);
  std::string path =
      output.ends_with("/") || llvm::sys::fs::is_directory(output)
          ? joinPath(output, name)
          : output.str();
  // Linking reports a failure here.
  std::ignore = llvm::sys::fs::create_directories(
      llvm::sys::path::parent_path(getAbsolutePath(path)));
  return path;
}

Expected<bool> Tester::test(const Package &package) {
  auto fail = [&](Error error, StringRef step) {
    reportError(std::move(error), "gomlir");
    if (!options.isCompileOnly)
      reportWithoutRunning(package, "fail",
                           "FAIL\t" + package.id + " [" + step + " failed]");
    return false;
  };

  const load::PackageGraph &graph = loader.getGraph();
  const Package *main = graph.find(package.id + ".test");
  const Package *root = main ? main : &package;
  if (Error error = load::checkLoadErrors(load::getClosure(root)))
    return fail(std::move(error), "setup");
  if (Error error = builder.build(root))
    return fail(std::move(error), "build");
  if (!main) {
    reportWithoutRunning(package, "skip",
                         "?   \t" + package.id + "\t[no test files]");
    return true;
  }

  Expected<std::string> program = chooseProgramPath(package);
  if (!program)
    return program.takeError();
  if (Error error = linkProgram(
          session, {graph, builder, *main, builder.getResult(*main).key},
          *program))
    return fail(std::move(error), "build");
  return options.isCompileOnly ? true : execute(package, *program);
}

Error Tester::run() {
  if (Error error = loader.loadPatterns(options.patterns, /*withTests=*/true))
    return error;
  std::vector<const Package *> packages;
  for (const Package *root : loader.getGraph().roots)
    if (!root->isTestMain() && root->id == root->getImportPath())
      packages.push_back(root);
  llvm::sort(packages,
             [](const Package *a, const Package *b) { return a->id < b->id; });
  if (packages.empty())
    return llvm::createStringError("no packages to test");
  StringRef output = options.output;
  if (packages.size() > 1 && !output.empty() && !output.ends_with("/") &&
      output != "/dev/null" && !llvm::sys::fs::is_directory(output))
    return llvm::createStringError(
        "with multiple packages, -o must name a folder");
  if (options.isJson && !options.isCompileOnly)
    if (Error error = buildJsonConverter())
      return error;

  bool haveAllPassed = true;
  for (const Package *package : packages) {
    Expected<bool> hasPassed = test(*package);
    llvm::outs().flush();
    if (!hasPassed)
      return hasPassed.takeError();
    haveAllPassed &= *hasPassed;
    if (!haveAllPassed && options.isSet("failfast"))
      break;
  }
  if (haveAllPassed)
    return Error::success();
  if (!options.patterns.empty() && !options.isJson && !options.isCompileOnly)
    llvm::outs() << "FAIL\n";
  return llvm::make_error<FormattedError>("");
}

Error runTest(Session &session, Arguments arguments) {
  Expected<TestOptions> options = parseFlags(session, arguments);
  if (!options)
    return options.takeError();
  session.options.stringValues["testing"]["testBinary"] = "1";
  return Tester(session, std::move(*options)).run();
}

} // namespace gomlir::driver
