#include "lib/Driver/Flags.h"

#include "lib/Support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using llvm::Error;
using llvm::StringRef;

namespace gomlir::driver {

static StringRef getFlagName(StringRef argument) {
  return argument.drop_front(argument.starts_with("--") ? 2 : 1)
      .split('=')
      .first;
}

void FlagSet::add(StringRef spelling, StringRef help, Setter set) {
  flags.push_back({spelling, help, std::move(set)});
}

void FlagSet::add(StringRef spelling, StringRef help, bool &value) {
  add(spelling, help,
      [&value](StringRef text) { return parseBool(text).moveInto(value); });
}

void FlagSet::add(StringRef spelling, StringRef help, unsigned &value) {
  add(spelling, help, [&value](StringRef text) -> Error {
    if (text.getAsInteger(10, value))
      return llvm::createStringError("it must be a number");
    return Error::success();
  });
}

void FlagSet::add(StringRef spelling, StringRef help, std::string &value) {
  add(spelling, help, [&value](StringRef text) {
    value = text;
    return Error::success();
  });
}

void FlagSet::addUnsupported(StringRef spelling,
                             std::vector<StringRef> harmless) {
  harmless.emplace_back(spelling.contains(' ') ? "" : "false");
  add(spelling, "", [harmless](StringRef value) -> Error {
    if (llvm::is_contained(harmless, value))
      return Error::success();
    return llvm::createStringError("not supported");
  });
}

const FlagSet::Flag *FlagSet::find(StringRef argument) const {
  auto flag = llvm::find_if(flags, [&](const Flag &flag) {
    return flag.getName() == getFlagName(argument);
  });
  return flag == flags.end() ? nullptr : &*flag;
}

bool FlagSet::asksForHelp(StringRef argument) {
  return isFlag(argument) &&
         llvm::is_contained({"h", "help"}, getFlagName(argument));
}

bool FlagSet::defines(StringRef argument) const {
  return isFlag(argument) && find(argument);
}

Error FlagSet::refuse(const llvm::Twine &message) const {
  return llvm::make_error<FormattedError>(
      ("gomlir " + usage.split(' ').first + ": " + message).str(), 2);
}

void FlagSet::printHelp() const {
  llvm::outs() << "usage: gomlir " << usage << '\n';
  for (const Flag &flag : flags)
    if (!flag.help.empty())
      llvm::outs() << "  -" << llvm::left_justify(flag.spelling, 22) << "  "
                   << flag.help << '\n';
}

Error FlagSet::parseOne(Arguments &arguments) const {
  StringRef argument = arguments.consume_front();
  StringRef name = getFlagName(argument);
  const Flag *flag = find(argument);
  if (!flag && asksForHelp(argument)) {
    printHelp();
    return llvm::make_error<FormattedError>("", 0);
  }
  if (!flag)
    return refuse("flag provided but not defined: -" + name);

  std::string written = argument.str();
  StringRef value = "true";
  if (argument.contains('=')) {
    value = argument.split('=').second;
  } else if (!flag->isBoolean()) {
    if (arguments.empty())
      return refuse("flag needs an argument: -" + name);
    value = arguments.consume_front();
    written += " " + value.str();
  }
  if (Error error = flag->set(value))
    return refuse(written + ": " + llvm::toString(std::move(error)));
  return Error::success();
}

Error FlagSet::parse(Arguments &arguments) const {
  while (!arguments.empty() && isFlag(arguments.front())) {
    if (arguments.front() == "--") {
      arguments.consume_front();
      break;
    }
    if (Error error = parseOne(arguments))
      return error;
  }
  return Error::success();
}

Error FlagSet::parseDefaults(StringRef defaults) const {
  for (const std::string &word : splitQuoted(defaults))
    if (Arguments one = word; defines(word))
      if (Error error = parseOne(one))
        return error;
  return Error::success();
}

llvm::Expected<bool> parseBool(StringRef text) {
  std::string word = text.lower();
  if (llvm::is_contained({"1", "t", "true"}, word))
    return true;
  if (llvm::is_contained({"0", "f", "false"}, word))
    return false;
  return llvm::createStringError("it must be true or false");
}

} // namespace gomlir::driver
