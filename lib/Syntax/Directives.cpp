#include "lib/Syntax/Directives.h"

#include "lib/Syntax/Literals.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

using llvm::StringRef;

namespace gomlir::syntax {

void applyLineDirective(SourceFile &source, StringRef text, Pos textPos,
                        Pos target, DiagnosticEngine &diags) {
  static constexpr Diagnostic<StringRef, StringRef> invalidNumber{
      "invalid {0} number: {1}"};
  constexpr unsigned largest = 1U << 30;
  auto parse = [&](StringRef digits, StringRef noun, unsigned &value) {
    if (!digits.getAsInteger(10, value) && value > 0 && value <= largest)
      return true;
    diags.emit(textPos + (digits.begin() - text.begin()), invalidNumber, noun,
               digits);
    return false;
  };
  auto isNumber = [](StringRef digits) {
    return !digits.empty() && llvm::all_of(digits, llvm::isDigit);
  };

  size_t colon = text.rfind(':');
  if (colon == StringRef::npos)
    return;
  StringRef file = text.take_front(colon);
  StringRef last = text.drop_front(colon + 1);
  auto [shorterFile, previous] = file.rsplit(':');

  unsigned line = 0;
  unsigned column = 0;
  if (isNumber(last) && isNumber(previous)) {
    if (!parse(last, "column", column) || !parse(previous, "line", line))
      return;
    file = shorterFile.empty() ? source.resolve(textPos).file : shorterFile;
  } else if (!parse(last, "line", line)) {
    return;
  }
  source.addLineDirective(target, file.str(), line, column);
}

namespace {
/// Evaluates a build constraint to the least Go version that can satisfy it.
/// Negation is pushed down to the tags, where it says nothing of the version.
class VersionBound {
public:
  explicit VersionBound(StringRef text) : text(text) {}

  int evaluate() {
    int version = parseOr(false);
    return isMalformed || !text.ltrim().empty() ? -1 : version;
  }

private:
  bool consume(StringRef token) {
    text = text.ltrim();
    return text.consume_front(token);
  }

  static int combine(bool needsBoth, int a, int b) {
    return needsBoth ? std::max(a, b) : std::min(a, b);
  }

  int parseOr(bool isNegated) {
    int version = parseAnd(isNegated);
    while (consume("||"))
      version = combine(isNegated, version, parseAnd(isNegated));
    return version;
  }

  int parseAnd(bool isNegated) {
    int version = parseAtom(isNegated);
    while (consume("&&"))
      version = combine(!isNegated, version, parseAtom(isNegated));
    return version;
  }

  int parseAtom(bool isNegated) {
    constexpr unsigned mostGroups = 1000;
    isNegated ^= consume("!");
    if (groups < mostGroups && consume("(")) {
      ++groups;
      int version = parseOr(isNegated);
      isMalformed |= !consume(")");
      return version;
    }
    StringRef tag = text.ltrim().take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
    text = text.ltrim().drop_front(tag.size());
    isMalformed |= tag.empty();
    int version = 0;
    if (isNegated || !tag.consume_front("go1.") ||
        tag.getAsInteger(10, version))
      return -1;
    return version;
  }

  StringRef text;
  unsigned groups = 0;
  bool isMalformed = false;
};
} // namespace

int getImpliedGoVersion(StringRef constraint) {
  return VersionBound(constraint).evaluate();
}

/// The length of the quoted string that starts `text`, or npos.
static size_t measureQuoted(StringRef text) {
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] == text.front())
      return i + 1;
    if (text[i] == '\\' && text.front() == '"')
      ++i;
  }
  return StringRef::npos;
}

std::optional<std::vector<std::string>>
parseEmbedPatterns(StringRef arguments) {
  std::vector<std::string> patterns;
  while (!(arguments = arguments.ltrim()).empty()) {
    StringRef word = arguments.take_until(llvm::isSpace);
    if (word.front() == '"' || word.front() == '`') {
      size_t length = measureQuoted(arguments);
      if (length == StringRef::npos ||
          (length < arguments.size() && !llvm::isSpace(arguments[length])))
        return std::nullopt;
      word = arguments.take_front(length);
      patterns.push_back(decodeString(word));
    } else {
      patterns.push_back(word.str());
    }
    arguments = arguments.drop_front(word.size());
  }
  return patterns;
}

} // namespace gomlir::syntax
