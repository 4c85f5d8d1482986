#include "lib/Driver/TestOptions.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

/// Reads what Go's time.ParseDuration reads. A negative duration counts as 0.
static std::optional<std::chrono::duration<double>>
parseDuration(StringRef text) {
  bool isNegative = text.consume_front("-");
  text.consume_front("+");
  double total = 0;
  while (text != "0") {
    StringRef digits = text.take_front(text.find_first_not_of("0123456789."));
    text = text.substr(digits.size());
    StringRef unit = text.take_front(text.find_first_of("0123456789."));
    text = text.substr(unit.size());
    double seconds = llvm::StringSwitch<double>(unit)
                         .Case("ns", 1e-9)
                         .Cases({"us", "µs", "μs"}, 1e-6)
                         .Case("ms", 1e-3)
                         .Case("s", 1)
                         .Case("m", 60)
                         .Case("h", 3600)
                         .Default(0);
    double count = 0;
    if (digits.empty() || digits.getAsDouble(count) || seconds == 0)
      return std::nullopt;
    total += count * seconds;
    if (text.empty())
      break;
  }
  return std::chrono::duration<double>(isNegative ? 0 : total);
}

static Error setTestFlag(TestOptions &options, StringRef name,
                         StringRef value) {
  options.testFlags[name.str()] =
      name == "outputdir" ? getAbsolutePath(value) : value.str();
  if (name != "timeout")
    return Error::success();
  auto timeout = parseDuration(value);
  if (!timeout)
    return llvm::createStringError("it must be a duration, such as 1m30s");
  options.timeout = *timeout;
  return Error::success();
}

static void addTestFlags(FlagSet &flags, TestOptions &options) {
  // Each is accepted with and without its prefix.
  for (StringRef spelling :
       {"test.artifacts",         "test.bench REGEXP",
        "test.benchmem",          "test.benchtime TIME",
        "test.blockprofile FILE", "test.blockprofilerate N",
        "test.count N",           "test.cpu LIST",
        "test.cpuprofile FILE",   "test.failfast",
        "test.fullpath",          "test.list REGEXP",
        "test.memprofile FILE",   "test.memprofilerate N",
        "test.mutexprofile FILE", "test.mutexprofilefraction N",
        "test.outputdir DIR",     "test.parallel N",
        "test.run REGEXP",        "test.short",
        "test.shuffle SEED",      "test.skip REGEXP",
        "test.timeout TIME",      "test.v"}) {
    StringRef bare = spelling.split('.').second;
    auto set = [&options, bare](StringRef value) {
      auto [name, operand] = bare.split(' ');
      if (operand.empty() &&
          llvm::expectedToOptional(parseBool(value)) == false)
        value = "false";
      return setTestFlag(options, name, value);
    };
    flags.add(bare, "as for go test", set);
    flags.add(spelling, "", set);
  }
  for (StringRef spelling :
       {"coverprofile FILE", "fuzz REGEXP", "fuzzminimizetime TIME",
        "fuzztime TIME", "trace FILE"})
    flags.addUnsupported(spelling);
}

Expected<TestOptions> TestOptions::parse(Session &session,
                                         Arguments arguments) {
  TestOptions options;
  FlagSet flags("test [FLAGS] [PACKAGES] [FLAGS] [-args ARGUMENTS]");
  flags.add("c", "write the test program, but do not run it",
            options.isCompileOnly);
  flags.add("o PATH", "write it to this file, or into this folder",
            options.output);
  flags.add("exec COMMAND", "start it through COMMAND", options.exec);
  flags.add("json", "print events as JSON", options.isJson);
  flags.add("vet LIST", "accepted, but vets nothing",
            [](StringRef) { return Error::success(); });
  addTestFlags(flags, options);
  session.addBuildFlags(flags);
  if (Error error = session.applyDefaults(flags))
    return error;

  // A flag that is unknown here belongs to the test, and ends the packages.
  bool mayBePattern = true;
  while (!arguments.empty()) {
    StringRef next = arguments.front();
    if (next == "-args" || next == "--args" || next == "--") {
      llvm::append_range(options.otherArguments,
                         arguments.drop_front(next == "--" ? 0 : 1));
      break;
    }
    if (flags.defines(next) || FlagSet::asksForHelp(next)) {
      if (Error error = flags.parseOne(arguments))
        return error;
      mayBePattern &= options.patterns.empty();
      continue;
    }
    mayBePattern &= !FlagSet::isFlag(next);
    (mayBePattern ? options.patterns : options.otherArguments)
        .push_back(arguments.consume_front());
  }
  if (options.isCompileOnly && !options.otherArguments.empty())
    return flags.refuse("unknown flag or argument with -c: " +
                        options.otherArguments.front());
  if (Error error = session.refuseLibrary(flags))
    return error;

  // The program runs in its package's folder, but writes to the current one.
  if (!options.getProfileFlag().empty() || options.isSet("artifacts"))
    options.testFlags.try_emplace("outputdir", getWorkingDirectory());
  return options;
}

bool TestOptions::isSet(StringRef name) const {
  auto flag = testFlags.find(name);
  return flag != testFlags.end() && !flag->second.empty() &&
         flag->second != "false";
}

bool TestOptions::showsOutput() const {
  return isJson || patterns.empty() || isSet("v") || isSet("bench") ||
         isSet("list");
}

StringRef TestOptions::getProfileFlag() const {
  for (StringRef name :
       {"blockprofile", "cpuprofile", "memprofile", "mutexprofile"})
    if (isSet(name))
      return name;
  return {};
}

bool TestOptions::isCacheable() const {
  auto allowsCaching = [](StringRef name) {
    return llvm::is_contained({"benchtime", "cpu", "failfast", "fullpath",
                               "list", "outputdir", "parallel", "run", "short",
                               "skip", "timeout", "v"},
                              name);
  };
  return !patterns.empty() && otherArguments.empty() && exec.empty() &&
         llvm::all_of(llvm::make_first_range(testFlags), allowsCaching);
}

std::vector<std::string> TestOptions::getArguments() const {
  std::vector<std::string> words{"-test.paniconexit0"};
  for (const auto &[name, value] : testFlags)
    words.push_back((llvm::Twine("-test.") + name + "=" + value).str());
  if (isJson)
    words.emplace_back("-test.v=test2json");
  llvm::append_range(words, otherArguments);
  return words;
}

} // namespace gomlir::driver
