#include "lib/Driver/Driver.h"

#include "lib/Driver/Commands.h"
#include "lib/Driver/Crash.h"
#include "lib/Support/Error.h"
#include "lib/Support/Interrupt.h"
#include "lib/Support/Process.h"
#include "lib/Support/Thread.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

#include <array>
#include <csignal>

using llvm::Error;
using llvm::StringRef;

namespace gomlir::driver {

namespace {
struct Subcommand {
  StringRef name;
  StringRef help;
  Error (*run)(Session &, Arguments);
};
} // namespace

static constexpr std::array<Subcommand, 11> subcommands{{
    {"build", "compile packages and link programs", runBuild},
    {"clean", "remove programs or the build cache", runClean},
    {"compile", "compile files as one package, with GCC's flags", runCompile},
    {"env", "print the environment", runEnv},
    {"install", "build programs into GOBIN", runInstall},
    {"link", "link the objects that compile made", runLink},
    {"run", "build and run a program", runRun},
    {"test", "build and run the tests of packages", runTest},
    {"tune", "search for the settings that make a program fastest", runTune},
    {"version", "print the version, or that of programs", runVersion},
    {"vet", "run go vet, and check the use of goroutines", runVet},
}};

/// These build no program of the user's.
static constexpr std::array<StringRef, 11> goCommands{
    "bug",  "doc", "fix",       "fmt",  "generate", "get",
    "list", "mod", "telemetry", "tool", "work"};

static bool hasFlag(Arguments arguments, llvm::ArrayRef<StringRef> names) {
  return llvm::any_of(arguments, [&](StringRef argument) {
    return FlagSet::isFlag(argument) &&
           llvm::is_contained(names, argument.ltrim('-').split('=').first);
  });
}

/// Whether the go command is to do the whole job.
static bool belongsToGo(StringRef name, Arguments arguments) {
  if (name == "env")
    return hasFlag(arguments, {"changed", "u", "w"});
  if (name == "version")
    return !arguments.empty() && !hasFlag(arguments, {"h", "help"});
  return llvm::is_contained(goCommands, name);
}

static Error becomeGo(StringRef name, Arguments arguments) {
  llvm::Expected<std::string> go = load::Environment::findGo();
  if (!go)
    return go.takeError();
  std::vector<std::string> words{*go, name.str()};
  llvm::append_range(words, arguments);
  return becomeProgram(words);
}

static const Subcommand *findSubcommand(StringRef name) {
  const auto *command = llvm::find_if(
      subcommands, [&](const Subcommand &known) { return known.name == name; });
  return command == subcommands.end() ? nullptr : command;
}

static void printUsage(llvm::raw_ostream &os) {
  os << "gomlir compiles Go through MLIR and LLVM.\n\n"
        "usage: gomlir COMMAND [ARGUMENTS]\n";
  for (const Subcommand &command : subcommands)
    os << "  " << llvm::left_justify(command.name, 10) << command.help << '\n';
  os << "\nThe go command runs these:\n  " << llvm::join(goCommands, " ")
     << '\n';
  os << "\n`gomlir help COMMAND` lists the flags of a command.\n";
}

static Error dispatch(Arguments arguments) {
  if (arguments.empty()) {
    printUsage(llvm::errs());
    return llvm::make_error<FormattedError>("", 2);
  }
  StringRef name = arguments.consume_front();
  if (name == "help" || name == "-h" || name == "--help") {
    if (!arguments.empty() && arguments.front() != "help")
      return findSubcommand(arguments.front())
                 ? dispatch({arguments.front(), "-h"})
                 : becomeGo("help", arguments);
    printUsage(llvm::outs());
    return Error::success();
  }
  if (name == "--version")
    name = "version";
  if (name == "-C" && arguments.size() > 1) {
    if (std::error_code code = llvm::sys::fs::set_current_path(arguments[0]))
      return llvm::createFileError(arguments[0], code);
    return dispatch(arguments.drop_front());
  }
  if (belongsToGo(name, arguments))
    return becomeGo(name, arguments);

  const Subcommand *command = findSubcommand(name);
  if (!command)
    return llvm::make_error<FormattedError>(
        "gomlir " + name.str() + ": unknown command; see `gomlir help`", 2);
  llvm::Expected<Session> session = Session::create();
  if (!session)
    return session.takeError();
  return command->run(*session, arguments);
}

int runDriver(llvm::ArrayRef<std::string> arguments) {
  writeReproducerOnCrash(arguments);
  // A write past `ulimit -f` then fails like any other.
  std::signal(SIGXFSZ, [](int) {});
  int status = 0;
  startCompilerThread([&] {
    Error error = dispatch(arguments);
    // What an interrupt has made fail is not worth a message.
    delayInterrupts();
    status = reportError(std::move(error), "gomlir");
  }).join();
  llvm::outs().flush();
  auto delay = delayInterrupts();
  return status;
}

} // namespace gomlir::driver
