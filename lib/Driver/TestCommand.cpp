// `gomlir test`. The go command writes each test's main package. This thread
// builds one program after another, and others run them meanwhile.

#include "lib/Driver/Commands.h"
#include "lib/Driver/Inspection.h"
#include "lib/Driver/Program.h"
#include "lib/Driver/TestCache.h"
#include "lib/Driver/TestReport.h"
#include "lib/Driver/Variants.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

#include <atomic>

using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace gomlir::driver {

namespace {
/// The tests of one package.
struct TestJob {
  TestJob(TestPrinter &printer, const TestOptions &options,
          const Package &package)
      : package(package), report(printer, options, package.id) {}

  const Package &package;
  TestReport report;
  TemporaryFolder folder;
  std::string program;
};

class Tester {
public:
  Tester(const Session &session, TestOptions options)
      : session(session), options(std::move(options)),
        loader(session.createLoader()), variants(session) {}

  Error run();

private:
  Expected<std::vector<const Package *>> findPackages();
  Error buildJsonConverter();

  Expected<std::string> chooseProgramPath(TestJob &job) const;
  Error link(TestJob &job, const Package &main);
  /// Returns whether there is a program to run.
  bool build(TestJob &job);

  Command getCommand(const TestJob &job, StringRef logPath) const;
  Error execute(TestJob &job);

  const Session &session;
  TestOptions options;
  load::Loader loader;
  Variants variants;
  TestPrinter printer;
  TemporaryFolder toolFolder;
  std::string jsonConverter;
  std::atomic<bool> hasFailed = false;
};
} // namespace

Expected<std::vector<const Package *>> Tester::findPackages() {
  if (Error error = loader.loadPatterns(options.patterns, /*withTests=*/true))
    return error;
  if (session.options.vcsMode == "true")
    if (Error error =
            loader.stampPrograms(options.patterns, "true", /*withTests=*/true))
      return error;
  std::vector<const Package *> packages;
  for (const Package *root : loader.getGraph().roots)
    if (!root->isTestMain() && root->id == root->getImportPath())
      packages.push_back(root);
  llvm::sort(packages,
             [](const Package *a, const Package *b) { return a->id < b->id; });
  if (packages.empty())
    return llvm::createStringError("no packages to test");
  if (packages.size() == 1)
    return packages;

  if (StringRef flag = options.getProfileFlag(); !flag.empty())
    return llvm::createStringError("cannot use -" + flag +
                                   " with multiple packages");
  if (!options.output.empty() && options.output != "/dev/null" &&
      !namesFolder(options.output))
    return llvm::createStringError(
        "with multiple packages, -o must name a folder");
  return packages;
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
  if (Error error = toolFolder.getPathFor("test2json").moveInto(jsonConverter))
    return error;
  const Package &main = *graph.roots.front();
  return linkProgram(
      session, {graph, toolBuilder, main, toolBuilder.getResult(main).key},
      jsonConverter);
}

Expected<std::string> Tester::chooseProgramPath(TestJob &job) const {
  const Package &package = job.package;
  std::string name =
      (package.id == "command-line-arguments" ? package.name
                                              : getProgramName(package.id)) +
      ".test";
  StringRef output = options.output;
  // A profile is read together with its program.
  bool isKept = options.isCompileOnly || !options.getProfileFlag().empty();
  if (output == "/dev/null" || (output.empty() && !isKept))
    return job.folder.getPathFor(name);
  std::string path = getAbsolutePath(
      output.empty() || namesFolder(output) ? joinPath(output, name) : output);
  // Linking reports a failure here.
  std::ignore = fs::create_directories(llvm::sys::path::parent_path(path));
  return path;
}

Error Tester::link(TestJob &job, const Package &main) {
  const Variant &variant = variants.get(job.package);
  const Builder &builder = variant.builder;
  if (Error error = chooseProgramPath(job).moveInto(job.program))
    return error;
  return linkProgram(
      variant.session,
      {loader.getGraph(), builder, main, builder.getResult(main).key},
      job.program);
}

bool Tester::build(TestJob &job) {
  Variant &variant = variants.get(job.package);
  Builder &builder = variant.builder;
  const Package *main = loader.getGraph().find(job.package.id + ".test");
  const Package *root = main ? main : &job.package;
  auto fail = [&](Error error, StringRef step, const Package &culprit) {
    if (std::string text = llvm::toString(std::move(error)); !text.empty())
      job.report.addBuildFailure(culprit.id,
                                 "# " + job.package.id + "\n" + text + "\n");
    if (!options.isCompileOnly)
      job.report.endWithoutProgram(step, culprit.id);
    hasFailed = true;
    return false;
  };

  std::vector<const Package *> closure = load::getClosure(root);
  if (Error error = load::checkLoadErrors(closure))
    return fail(std::move(error), "setup", job.package);
  auto onFailure = [&](const Package &package, StringRef text) {
    job.report.addBuildFailure(package.id, text);
  };
  if (Error error = builder.build(root, onFailure))
    return fail(std::move(error), "build",
                **llvm::find_if(closure, [&](const Package *package) {
                  return !builder.isBuilt(*package);
                }));
  if (!session.options.isDryRun)
    if (Error error = inspectFunctions(variant.session, builder, root))
      return fail(std::move(error), "build", *root);
  if (!main) {
    job.report.endWithoutTests();
    return false;
  }
  if (Error error = link(job, *main))
    return fail(std::move(error), "build", *main);
  if (session.options.isDryRun && !options.isCompileOnly)
    llvm::errs() << getCommand(job, "").str() << '\n';
  return !session.options.isDryRun && !options.isCompileOnly;
}

Command Tester::getCommand(const TestJob &job, StringRef logPath) const {
  const Package &package = job.package;
  Command command{.environment = {"PWD=" + package.folder,
                                  "PATH=" + loader.getGraph().goroot + "/bin:" +
                                      getEnvironmentVariable("PATH").str()},
                  .directory = package.folder};
  // The program enforces its timeout itself, but not on benchmarks.
  if (options.timeout.count() > 0 && !options.isSet("bench"))
    command.timeLimit = options.timeout + std::chrono::minutes(1);

  std::vector<std::string> &words = command.arguments;
  if (options.isJson) {
    words = getLauncher(session, "");
    llvm::append_values(words, jsonConverter, "-t", "-p", package.id);
  }
  llvm::append_range(words, getLauncher(session, options.exec));
  words.push_back(job.program);
  if (!logPath.empty())
    words.push_back(("-test.testlogfile=" + logPath).str());
  llvm::append_range(words, options.getArguments());
  return command;
}

Error Tester::execute(TestJob &job) {
  std::optional<CachedTest> cached;
  if (options.isCacheable())
    cached = CachedTest::create(session.cache, job.program,
                                options.getArguments(), job.package.folder);
  std::string logPath;
  if (cached) {
    if (auto output = cached->find(); output && !session.options.ignoreCache) {
      job.report.endFromCache(output->getBuffer());
      return Error::success();
    }
    if (Error error = job.folder.getPathFor("testlog.txt").moveInto(logPath))
      return error;
  }

  job.report.start();
  Expected<ExitStatus> status =
      runCommand(getCommand(job, logPath),
                 [&](StringRef text) { job.report.addOutput(text); });
  if (!status)
    return status.takeError();
  job.report.end(*status);
  if (!status->isSuccess())
    return llvm::make_error<FormattedError>("");

  // A TestMain that never runs its tests leaves no log.
  if (!cached || !fs::exists(logPath))
    return Error::success();
  auto log = readFile(logPath);
  return log ? cached->store((*log)->getBuffer(), job.report.getOutput())
             : log.takeError();
}

Error Tester::run() {
  Expected<std::vector<const Package *>> packages = findPackages();
  if (!packages)
    return packages.takeError();
  if (Error error = variants.plan(*packages))
    return error;
  variants.get(*packages->front())
      .session.guidance->warnOfOthers(
          load::getClosure(loader.getGraph().roots));
  if (options.isJson && !options.isCompileOnly)
    if (Error error = buildJsonConverter())
      return error;

  auto isAbandoned = [&] { return hasFailed && options.isSet("failfast"); };
  llvm::DefaultThreadPool runners(llvm::hardware_concurrency(
      std::max(session.options.codegen.threads, 1U)));
  for (const Package *package : *packages) {
    if (isAbandoned())
      break;
    auto job = std::make_shared<TestJob>(printer, options, *package);
    if (!build(*job))
      continue;
    runners.async([&, job = std::move(job)]() mutable {
      if (!isAbandoned() && reportError(execute(*job), "gomlir") != 0)
        hasFailed = true;
      job.reset();
    });
    // Benchmarks need the machine to themselves.
    if (options.isSet("bench") || session.options.codegen.threads <= 1)
      runners.wait();
  }
  runners.wait();

  if (!hasFailed)
    return Error::success();
  if (!options.patterns.empty() && !options.isJson && !options.isCompileOnly)
    llvm::outs() << "FAIL\n";
  return llvm::make_error<FormattedError>("");
}

Error runTest(Session &session, Arguments arguments) {
  Expected<TestOptions> options = TestOptions::parse(session, arguments);
  if (!options)
    return options.takeError();
  session.options.linkerFlags.stringValues["testing"]["testBinary"] = "1";
  return Tester(session, std::move(*options)).run();
}

} // namespace gomlir::driver
