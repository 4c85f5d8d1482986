// `gomlir vet`: go vet, with the check of concurrency as one more analyser.

#include "lib/Driver/Commands.h"
#include "lib/Driver/VetPackage.h"
#include "lib/Support/Error.h"
#include "lib/Support/Process.h"
#include "lib/Support/Thread.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

#include <optional>

using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

namespace gomlir::driver {

namespace {
struct VetOptions {
  /// As with go vet, analysers that are switched on by name run alone.
  bool runsOurs() const {
    return !fixes && concurrency.value_or(!selectsOthers);
  }
  bool runsGoVet() const { return concurrency != true || selectsOthers; }

  std::optional<bool> concurrency;
  unsigned effort = 1;
  bool selectsOthers = false;
  bool printsJSON = false;
  bool fixes = false;
  /// For go vet.
  std::vector<std::string> flags;
};

struct Result {
  const Package *package;
  std::vector<VetReport> reports;
  std::string errors;
};
} // namespace

static std::pair<StringRef, StringRef> splitFlag(StringRef argument) {
  return argument.ltrim('-').split('=');
}

static bool isTrue(StringRef value) {
  return !llvm::is_contained({"0", "f", "false"}, value.lower());
}

/// Hands the flag at the front to the vet tool, which says what flags it has.
static Error takeToolFlag(const Session &session, const FlagSet &flags,
                          Arguments &arguments, VetOptions &options) {
  Expected<std::string> text = session.env.runGo({"tool", "vet", "-flags"});
  if (!text)
    return text.takeError();
  Expected<json::Value> known = json::parse(*text);
  if (!known)
    return known.takeError();
  StringRef argument = arguments.front();
  auto [name, value] = splitFlag(argument);
  if (const json::Array *list = known->getAsArray())
    for (const json::Value &entry : *list) {
      const json::Object *flag = entry.getAsObject();
      if (!flag || flag->getString("Name") != name)
        continue;
      options.flags.push_back(arguments.consume_front());
      if (flag->getBoolean("Bool") == false && !argument.contains('=') &&
          !arguments.empty())
        options.flags.push_back(arguments.consume_front());
      options.selectsOthers |=
          isTrue(value) &&
          flag->getString("Usage").value_or("").starts_with("enable ");
      return Error::success();
    }
  return flags.parseOne(arguments);
}

static Error parseFlags(Session &session, Arguments &arguments,
                        VetOptions &options) {
  FlagSet flags("vet [FLAGS] [GO VET FLAGS] [PACKAGES]");
  flags.add("concurrency", "run only our check; =false runs only go vet's",
            [&](StringRef value) {
              options.concurrency = isTrue(value);
              return Error::success();
            });
  flags.add("concurrency.effort N", "try N times as many schedules",
            options.effort);
  flags.add("json", "print the reports as JSON, and exit 0",
            options.printsJSON);
  flags.add("fix", "apply go vet's fixes instead", options.fixes);
  flags.add("diff", "with -fix, print them as a patch",
            [](StringRef) { return Error::success(); });
  bool hasOwnTool = false;
  flags.add("vettool PROGRAM", "as for go vet; write its flags as -NAME=VALUE",
            [&](StringRef) {
              hasOwnTool = true;
              return Error::success();
            });
  session.addBuildFlags(flags);
  if (Error error = session.applyDefaults(flags))
    return error;

  while (!arguments.empty() && FlagSet::isFlag(arguments.front())) {
    Arguments before = arguments;
    StringRef name = splitFlag(arguments.front()).first;
    if (arguments.front() == "--")
      return flags.parse(arguments);
    if (!flags.defines(arguments.front()) && hasOwnTool) {
      options.flags.push_back(arguments.consume_front());
      continue;
    }
    if (Error error = flags.defines(arguments.front()) ||
                              FlagSet::asksForHelp(arguments.front())
                          ? flags.parseOne(arguments)
                          : takeToolFlag(session, flags, arguments, options))
      return error;
    if (llvm::is_contained({"diff", "fix", "json", "mod", "modcacherw",
                            "modfile", "n", "overlay", "p", "tags", "trimpath",
                            "v", "vettool", "x"},
                           name) &&
        flags.defines(before.front()))
      llvm::append_range(options.flags, before.drop_back(arguments.size()));
  }
  return options.effort == 0
             ? flags.refuse("-concurrency.effort must be at least 1")
             : Error::success();
}

/// Gives whether it found nothing.
static Expected<bool> runGoVet(const load::Environment &env,
                               const VetOptions &options, Arguments patterns) {
  Expected<std::string> go = load::Environment::findGo();
  if (!go)
    return go.takeError();
  Command command{
      .arguments = {*go, "vet"},
      .environment = {env.usesCgo() ? "CGO_ENABLED=1" : "CGO_ENABLED=0",
                      env.getCCompilerSetting(load::CLanguage::C),
                      env.getCCompilerSetting(load::CLanguage::Cxx)}};
  llvm::append_range(command.arguments, options.flags);
  llvm::append_range(command.arguments, patterns);
  Expected<ExitStatus> status = runCommand(command);
  if (!status)
    return status.takeError();
  return status->isSuccess();
}

/// GOROOT's tests of package runtime are of gc's, not of ours.
static bool isRuntimeTest(const Package &package) {
  return llvm::StringRef(package.id).ends_with(" [runtime.test]");
}

/// A package that has test files is checked once, with them.
static std::vector<const Package *>
choosePackages(llvm::ArrayRef<const Package *> roots) {
  llvm::StringSet<> tested;
  for (const Package *root : roots)
    if (root->id != root->getImportPath() && !isRuntimeTest(*root))
      tested.insert(root->getImportPath());
  std::vector<const Package *> chosen;
  llvm::copy_if(roots, std::back_inserter(chosen), [&](const Package *root) {
    return !root->isTestMain() && !isRuntimeTest(*root) &&
           !tested.contains(root->id) && root->id != "unsafe" &&
           (!root->files.empty() || !root->error.empty());
  });
  return chosen;
}

static void check(const Session &session, unsigned effort, Result &result) {
  Error error = load::checkLoadErrors(load::getClosure(result.package));
  if (!error)
    error =
        vetPackage(session, *result.package, effort).moveInto(result.reports);
  result.errors = llvm::toString(std::move(error));
}

static std::vector<Result> checkAll(const Session &session, unsigned effort,
                                    llvm::ArrayRef<const Package *> packages) {
  std::vector<Result> results;
  for (const Package *package : packages)
    results.push_back({package});
  forEachInParallel(
      results.size(), session.options.codegen.threads,
      [&](size_t index) { check(session, effort, results[index]); });

  // A package is also run from those that import it.
  llvm::StringSet<> seen;
  for (Result &result : results)
    llvm::erase_if(result.reports, [&](const VetReport &report) {
      return !seen.insert(report.position).second;
    });
  return results;
}

static void printText(const Result &result, const DiagnosticStyle &style) {
  auto shorten = [&](StringRef position) {
    bool isHere = !style.workingDirectory.empty() &&
                  position.consume_front(style.workingDirectory + "/") &&
                  !position.contains('/');
    return (isHere ? "./" : "") + position.str();
  };
  for (const VetReport &report : result.reports) {
    llvm::errs() << shorten(report.position) << ": " << report.text << '\n';
    for (const VetMessage &note : report.notes)
      llvm::errs() << '\t' << shorten(note.position) << ": note: " << note.text
                   << '\n';
  }
}

/// In the form of `go vet -json`.
static void printJSON(const Result &result) {
  if (result.reports.empty())
    return;
  auto toJSON = [](const VetMessage &message) {
    return json::Object{{"posn", json::fixUTF8(message.position)},
                        {"message", json::fixUTF8(message.text)}};
  };
  json::Array reports;
  for (const VetReport &report : result.reports) {
    json::Object object = toJSON(report);
    json::Array related;
    for (const VetMessage &note : report.notes)
      related.push_back(toJSON(note));
    object["related"] = std::move(related);
    reports.push_back(std::move(object));
  }
  json::OStream(llvm::outs(), /*IndentSize=*/2)
      .value(json::Object{{result.package->id,
                           json::Object{{"concurrency", std::move(reports)}}}});
  llvm::outs() << '\n';
}

Error runVet(Session &session, Arguments arguments) {
  VetOptions options;
  if (Error error = parseFlags(session, arguments, options))
    return error;
  bool isClean = true;
  if (options.runsGoVet())
    if (Error error =
            runGoVet(session.env, options, arguments).moveInto(isClean))
      return error;

  if (options.runsOurs() && !session.options.isDryRun) {
    load::Loader loader = session.createLoader();
    if (Error error = loader.loadPatterns(arguments, /*withTests=*/true))
      return error;
    // Go vet has said why a package does not compile.
    bool printsErrors = isClean;
    for (const Result &result :
         checkAll(session, options.effort,
                  choosePackages(loader.getGraph().roots))) {
      if (!result.errors.empty() && printsErrors)
        llvm::errs() << "# " << result.package->id << '\n'
                     << result.errors << '\n';
      if (options.printsJSON)
        printJSON(result);
      else
        printText(result, session.options.style);
      isClean &= result.errors.empty() &&
                 (result.reports.empty() || options.printsJSON);
    }
  }
  return isClean ? Error::success() : llvm::make_error<FormattedError>("");
}

} // namespace gomlir::driver
