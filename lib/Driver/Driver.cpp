#include "lib/Driver/Driver.h"

#include "lib/Driver/Commands.h"
#include "lib/Support/Error.h"
#include "lib/Support/Thread.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

#include <array>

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

static constexpr std::array<Subcommand, 9> subcommands{{
    {"build", "compile packages and link programs", runBuild},
    {"clean", "remove programs or the build cache", runClean},
    {"compile", "compile files as one package, with GCC's flags", runCompile},
    {"env", "print the environment", runEnv},
    {"install", "build programs into GOBIN", runInstall},
    {"run", "build and run a program", runRun},
    {"test", "build and run the tests of packages", runTest},
    {"version", "print the version", runVersion},
    {"vet", "run go vet, and check the use of goroutines", runVet},
}};

static void printUsage(llvm::raw_ostream &os) {
  os << "gomlir compiles Go through MLIR and LLVM.\n\n"
        "usage: gomlir COMMAND [ARGUMENTS]\n";
  for (const Subcommand &command : subcommands)
    os << "  " << llvm::left_justify(command.name, 10) << command.help << '\n';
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
      return dispatch({arguments.front(), "-h"});
    printUsage(llvm::outs());
    return Error::success();
  }
  if (name == "--version")
    name = "version";
  if (name == "-C" && arguments.size() > 2) {
    std::vector<std::string> reordered{arguments[1], "-C", arguments[0]};
    llvm::append_range(reordered, arguments.drop_front(2));
    return dispatch(reordered);
  }

  const auto *command = llvm::find_if(
      subcommands, [&](const Subcommand &known) { return known.name == name; });
  if (command == subcommands.end())
    return llvm::make_error<FormattedError>(
        "gomlir " + name.str() + ": unknown command; see `gomlir help`", 2);
  llvm::Expected<Session> session = Session::create();
  if (!session)
    return session.takeError();
  return command->run(*session, arguments);
}

int runDriver(llvm::ArrayRef<std::string> arguments) {
  int status = 0;
  startCompilerThread([&] {
    status = reportError(dispatch(arguments), "gomlir");
  }).join();
  return status;
}

} // namespace gomlir::driver
