// Finds the end of each literal and checks its form.

#include "lib/Support/Unicode.h"
#include "lib/Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace gomlir::syntax {

static StringRef getRadixName(unsigned radix) {
  switch (radix) {
  case 2:
    return "binary";
  case 8:
    return "octal";
  case 16:
    return "hexadecimal";
  default:
    return "decimal";
  }
}

/// The radix that a prefix such as `0x` names, or 10.
static unsigned getPrefixRadix(const char *text) {
  if (text[0] != '0')
    return 10;
  switch (llvm::toLower(text[1])) {
  case 'b':
    return 2;
  case 'o':
    return 8;
  case 'x':
    return 16;
  default:
    return 10;
  }
}

/// Skips digits and underscores, and returns whether there was a digit. Digits
/// too large for a small radix are skipped too, to be reported later.
static bool skipDigits(const char *&cursor, unsigned radix) {
  bool sawDigit = false;
  for (;; ++cursor) {
    if (radix == 16 ? llvm::isHexDigit(*cursor) : llvm::isDigit(*cursor))
      sawDigit = true;
    else if (*cursor != '_')
      return sawDigit;
  }
}

/// An underscore follows a digit or the prefix, and precedes a digit.
static const char *findStrayUnderscore(StringRef text, unsigned radix) {
  auto isDigit = radix == 16 ? llvm::isHexDigit : llvm::isDigit;
  for (size_t i = text.find('_'); i != StringRef::npos;
       i = text.find('_', i + 1)) {
    bool followsPrefix = i == 2 && radix != 10;
    if (!(followsPrefix || isDigit(text[i - 1])) || i + 1 == text.size() ||
        !isDigit(text[i + 1]))
      return text.begin() + i;
  }
  return nullptr;
}

void Lexer::reportBadLiteral(Token &token, const char *where,
                             std::string message) {
  if (!std::exchange(token.isBad, true))
    diags.emit(Report{posAt(where), std::move(message)});
}

void Lexer::lexNumber(Token &token) {
  static constexpr Diagnostic<StringRef> strayPoint{
      "invalid radix point in {0} literal"};
  static constexpr Diagnostic<StringRef> noDigits{"{0} literal has no digits"};
  static constexpr Diagnostic<char, StringRef> wrongExponent{
      "'{0}' exponent requires {1} mantissa"};
  static constexpr Diagnostic<> emptyExponent{"exponent has no digits"};
  static constexpr Diagnostic<> missingExponent{
      "hexadecimal mantissa requires a 'p' exponent"};
  static constexpr Diagnostic<char, StringRef> invalidDigit{
      "invalid digit '{0}' in {1} literal"};
  static constexpr Diagnostic<> strayUnderscore{
      "'_' must separate successive digits"};

  const char *start = cursor;
  auto report = [&](std::string message) {
    reportBadLiteral(token, start, std::move(message));
  };
  token.kind = Tok::Literal;
  token.litKind = LitKind::Int;

  unsigned radix = getPrefixRadix(cursor);
  if (radix != 10)
    cursor += 2;
  const char *digits = cursor;
  bool hasDigits = skipDigits(cursor, radix);
  StringRef wholePart(digits, cursor - digits);

  if (consume('.')) {
    token.litKind = LitKind::Float;
    if (radix < 10)
      report(strayPoint(getRadixName(radix)));
    hasDigits |= skipDigits(cursor, radix);
  }
  if (!hasDigits)
    report(noDigits(getRadixName(radix)));

  if (char letter = llvm::toLower(*cursor); letter == 'e' || letter == 'p') {
    token.litKind = LitKind::Float;
    unsigned required = letter == 'e' ? 10 : 16;
    if (radix != required)
      report(wrongExponent(*cursor, getRadixName(required)));
    ++cursor;
    if (*cursor == '+' || *cursor == '-')
      ++cursor;
    if (!skipDigits(cursor, 10))
      report(emptyExponent());
  } else if (radix == 16 && token.litKind == LitKind::Float) {
    report(missingExponent());
  }
  if (consume('i'))
    token.litKind = LitKind::Imaginary;

  // A leading zero means octal only in an integer.
  bool isLegacyOctal =
      radix == 10 && *start == '0' && token.litKind == LitKind::Int;
  unsigned digitRadix = isLegacyOctal ? 8 : radix;
  for (const char &digit : wholePart)
    if (digit != '_' && llvm::hexDigitValue(digit) >= digitRadix)
      reportBadLiteral(token, &digit,
                       invalidDigit(digit, getRadixName(digitRadix)));
  if (const char *where =
          findStrayUnderscore(StringRef(start, cursor - start), radix))
    reportBadLiteral(token, where, strayUnderscore());
}

void Lexer::lexEscape(Token &token, char quote) {
  static constexpr Diagnostic<> unknown{"unknown escape sequence"};
  static constexpr Diagnostic<std::string, StringRef> invalidDigit{
      "invalid character {0} in {1} escape"};
  static constexpr Diagnostic<uint32_t> octalRange{
      "octal escape value {0} > 255"};
  static constexpr Diagnostic<std::string> invalidRune{
      "escape is invalid Unicode code point U+{0}"};

  const char *start = cursor++;
  if (*cursor == quote || StringRef("abfnrtv\\").contains(*cursor)) {
    ++cursor;
    return;
  }

  unsigned radix = 16;
  unsigned length = 0;
  if (consume('x')) {
    length = 2;
  } else if (consume('u')) {
    length = 4;
  } else if (consume('U')) {
    length = 8;
  } else if (*cursor >= '0' && *cursor <= '7') {
    radix = 8;
    length = 3;
  } else {
    if (cursor != end)
      reportBadLiteral(token, cursor, unknown());
    return;
  }

  uint32_t value = 0;
  for (; length && cursor != end; --length, ++cursor) {
    unsigned digit = llvm::hexDigitValue(*cursor);
    if (digit >= radix)
      return reportBadLiteral(
          token, cursor,
          invalidDigit(describeRuneAt(cursor), getRadixName(radix)));
    value = value * radix + digit;
  }
  if (radix == 8 && value > 255)
    reportBadLiteral(token, start, octalRange(value));
  else if (!isValidRune(value))
    reportBadLiteral(token, start, invalidRune(llvm::utohexstr(value)));
}

void Lexer::lexQuoted(Token &token) {
  static constexpr Diagnostic<StringRef> newline{"newline in {0}"};
  static constexpr Diagnostic<StringRef> unterminated{"{0} not terminated"};
  static constexpr Diagnostic<> emptyRune{"empty rune literal or unescaped '"};
  static constexpr Diagnostic<> longRune{
      "more than one character in rune literal"};

  const char *start = cursor;
  char quote = *cursor++;
  bool isRune = quote == '\'';
  StringRef noun = isRune ? "rune literal" : "string";
  token.kind = Tok::Literal;
  token.litKind = isRune ? LitKind::Rune : LitKind::String;

  size_t length = 0;
  for (; !consume(quote); ++length) {
    if (cursor == end)
      return reportBadLiteral(token, start, unterminated(noun));
    if (*cursor == '\n')
      return reportBadLiteral(token, cursor, newline(noun));
    if (*cursor == '\\')
      lexEscape(token, quote);
    else
      consumeRune();
  }
  if (isRune && length != 1)
    reportBadLiteral(token, start, length ? longRune() : emptyRune());
}

void Lexer::lexRawString(Token &token) {
  static constexpr Diagnostic<> unterminated{"string not terminated"};
  const char *start = cursor++;
  token.kind = Tok::Literal;
  token.litKind = LitKind::String;
  while (!consume('`')) {
    if (cursor == end)
      return reportBadLiteral(token, start, unterminated());
    consumeRune();
  }
}

} // namespace gomlir::syntax
