#include "lib/Driver/ToolFlags.h"

#include "lib/Driver/Flags.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

/// Adds flags that change nothing about what a program does.
static void addIgnored(FlagSet &flags, llvm::ArrayRef<StringRef> spellings) {
  for (StringRef spelling : spellings)
    flags.add(spelling, "", [](StringRef) { return Error::success(); });
}

/// Applies `[PATTERN=]FLAGS`, and returns the pattern.
static Expected<std::string> apply(const FlagSet &flags, StringRef text) {
  StringRef pattern;
  if (text = text.trim(); !text.empty() && !text.starts_with("-")) {
    if (!text.contains('='))
      return createStringError("it must read [PATTERN=]FLAGS");
    std::tie(pattern, text) = text.split('=');
  }
  std::vector<std::string> words = splitQuoted(text);
  for (Arguments rest = words; !rest.empty();) {
    if (!flags.defines(rest.front()))
      return createStringError(rest.front() + " is not supported");
    if (Error error = flags.parseOne(rest))
      return error;
  }
  return pattern.trim().str();
}

/// Adds a flag that counts its uses, unless it is given a number.
static void addCount(FlagSet &flags, StringRef name, unsigned &count) {
  flags.add(name, "", [&count](StringRef value) -> Error {
    if (value == "true" || value == "false")
      count = value == "true" ? count + 1 : 0;
    else if (value.getAsInteger(10, count))
      return createStringError("it must be a number");
    return Error::success();
  });
}

Expected<CompilerFlags> CompilerFlags::parse(StringRef text) {
  CompilerFlags result{.text = text.str()};
  unsigned remarks = 0;
  unsigned unoptimized = 0;
  unsigned inlining = 0;
  FlagSet flags("compile");
  addCount(flags, "m", remarks);
  addCount(flags, "N", unoptimized);
  addCount(flags, "l", inlining);
  flags.add("trimpath REWRITES", "", result.pathRewrites);
  addIgnored(flags,
             {"B", "c N", "dwarf", "dwarflocationlists", "e", "smallframes"});
  if (Error error = apply(flags, text).moveInto(result.pattern))
    return error;
  result.explains = remarks > 0;
  // A higher count asks gc for more inlining rather than none.
  result.isUnoptimized = unoptimized > 0 || inlining == 1;
  return result;
}

std::string CompilerFlags::rewritePath(StringRef file) const {
  for (StringRef rewrite : llvm::split(pathRewrites, ';')) {
    auto [prefix, other] = rewrite.rsplit("=>");
    if (StringRef rest = file;
        !prefix.empty() && rest.consume_front(prefix) && rest.starts_with("/"))
      return other.empty() ? rest.drop_front().str() : (other + rest).str();
  }
  return file.str();
}

Expected<LinkerFlags> LinkerFlags::parse(StringRef text) {
  LinkerFlags result{.text = text.str()};
  FlagSet flags("link");
  flags.add("s", "", result.stripSymbols);
  flags.add("w", "", result.stripDebugInfo);
  flags.add("X DEFINITION", "", [&](StringRef definition) -> Error {
    auto [symbol, value] = definition.split('=');
    auto [package, name] = symbol.rsplit('.');
    if (name.empty() || !definition.contains('='))
      return createStringError("it must read importpath.name=value");
    result.stringValues[package][name] = value;
    return Error::success();
  });
  flags.add("linkmode MODE", "", [&](StringRef mode) -> Error {
    result.mode = mode;
    if (!llvm::is_contained({"auto", "external", "internal"}, mode))
      return createStringError("it must be auto, external or internal");
    return Error::success();
  });
  flags.add("extldflags FLAGS", "", [&](StringRef words) {
    result.externalFlags = splitQuoted(words);
    return Error::success();
  });
  addIgnored(flags, {"B NOTE", "buildid ID", "checklinkname", "compressdwarf",
                     "extld LINKER", "v"});

  Expected<std::string> pattern = apply(flags, text);
  if (!pattern)
    return pattern.takeError();
  if (!pattern->empty() && *pattern != "all")
    return createStringError("a pattern other than all is not supported");
  return result;
}

Error checkAssemblerFlags(StringRef text) {
  FlagSet flags("asm");
  addIgnored(flags, {"e", "trimpath REWRITES"});
  return apply(flags, text).takeError();
}

} // namespace gomlir::driver
