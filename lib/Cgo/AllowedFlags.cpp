// The lists are read from the go command's source, so that they are its own and
// follow its security releases. How they are written is specific to Go 1.26.

#include "lib/Cgo/AllowedFlags.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::StringRef;

namespace gomlir::cgo {

bool isPlainArgument(StringRef word) {
  return !word.empty() &&
         (llvm::isAlnum(word.front()) || !llvm::isASCII(word.front()) ||
          StringRef("._/").contains(word.front()));
}

/// The strings of the Go variable `name`, which has one on each line.
static std::vector<StringRef> readList(StringRef source,
                                       const llvm::Twine &name) {
  std::vector<StringRef> list;
  StringRef body =
      source.split(("\nvar " + name + " = ").str()).second.split("\n}").first;
  for (StringRef line : llvm::split(body, '\n')) {
    line = line.ltrim();
    if (line.consume_front("re(`"))
      list.push_back(line.split('`').first);
    else if (line.consume_front("\""))
      list.push_back(line.split('"').first);
  }
  return list;
}

/// What matches the same whole strings as a regular expression of Go's. Nothing
/// if that is malformed, or if POSIX cannot express it.
static std::optional<llvm::Regex> translate(StringRef pattern) {
  std::string posix = "^(";
  bool isInClass = false;
  while (!pattern.empty()) {
    if (pattern.size() > 1 && pattern.consume_front("\\")) {
      const StringRef escaped = pattern.take_front();
      const StringRef set = llvm::StringSwitch<StringRef>(escaped)
                                .Case("d", "0-9")
                                .Case("s", "[:space:]")
                                .Case("w", "[:alnum:]_")
                                .Default("");
      if (!set.empty())
        posix += isInClass ? set.str() : ("[" + set + "]").str();
      else if (llvm::isAlnum(escaped.front()))
        return std::nullopt;
      else
        posix += (isInClass ? "[." + escaped + ".]" : "\\" + escaped).str();
      pattern = pattern.drop_front();
    } else if (!isInClass && pattern.consume_front("(?:")) {
      posix += '(';
    } else {
      isInClass =
          pattern.front() == '[' || (isInClass && pattern.front() != ']');
      posix += pattern.front();
      pattern = pattern.drop_front();
    }
  }
  llvm::Regex regex(posix + ")$");
  return regex.isValid() ? std::optional(std::move(regex)) : std::nullopt;
}

static bool matches(StringRef pattern, StringRef flag) {
  std::optional<llvm::Regex> regex = translate(pattern);
  return regex && regex->match(flag);
}

namespace {
struct Rules {
  bool allows(StringRef flag) const;
  bool allowsPair(StringRef flag, StringRef next) const;

  std::vector<StringRef> valid, invalid, takingArgument;
};
} // namespace

bool Rules::allows(StringRef flag) const {
  auto isMatch = [&](StringRef pattern) { return matches(pattern, flag); };
  if (llvm::any_of(invalid, isMatch))
    return false;
  if (StringRef rest = flag; rest.consume_front("-Wl,--push-state,"))
    return llvm::all_of(llvm::split(rest, ','), [&](StringRef part) {
      return allows(("-Wl," + part).str());
    });
  return llvm::any_of(valid, isMatch);
}

bool Rules::allowsPair(StringRef flag, StringRef next) const {
  if (!llvm::is_contained(takingArgument, flag))
    return false;
  if (flag.starts_with("-Wl,") && next.consume_front("-Wl,"))
    return isPlainArgument(next) && !next.contains(',');
  if (flag == "-I" && (next.starts_with("=") || next.starts_with("$SYSROOT")))
    next = next.drop_front();
  return isPlainArgument(next);
}

Error checkFlags(const load::Environment &env, StringRef goroot, Tool tool,
                 StringRef variable, const llvm::Twine &origin,
                 ArrayRef<std::string> flags) {
  if (flags.empty())
    return Error::success();
  auto file =
      readFile(joinPath(goroot, "src/cmd/go/internal/work/security.go"));
  if (!file)
    return file.takeError();
  StringRef source = (*file)->getBuffer();
  StringRef name = tool == Tool::Compiler ? "CompilerFlags"
                   : tool == Tool::Linker ? "LinkerFlags"
                                          : "PkgConfigFlags";
  const Rules rules = {readList(source, "valid" + name),
                       readList(source, "invalid" + name),
                       readList(source, "valid" + name + "WithNextArg")};
  auto getPattern = [&](StringRef suffix) {
    return variable.empty() ? "" : env.get((variable + suffix).str().c_str());
  };
  for (StringRef suffix : {"_ALLOW", "_DISALLOW"})
    if (std::string text = getPattern(suffix);
        !text.empty() && !translate(text))
      return llvm::createStringError(
          variable + suffix +
          ": malformed or unsupported regular expression: " + text);
  auto isListedIn = [&](StringRef suffix, StringRef flag) {
    std::string pattern = getPattern(suffix);
    return !pattern.empty() && matches(pattern, flag);
  };

  while (!flags.empty()) {
    const std::string &flag = flags.consume_front();
    if (!isListedIn("_DISALLOW", flag)) {
      if (isListedIn("_ALLOW", flag) || rules.allows(flag))
        continue;
      if (!flags.empty() && rules.allowsPair(flag, flags.consume_front()))
        continue;
    }
    return llvm::createStringError("invalid flag in " + origin + ": " + flag);
  }
  return Error::success();
}

} // namespace gomlir::cgo
