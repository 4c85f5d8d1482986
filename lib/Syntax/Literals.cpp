#include "lib/Syntax/Literals.h"

#include "lib/Support/Unicode.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>

using llvm::StringRef;

namespace gomlir::syntax {

namespace {
struct Escape {
  uint32_t value;
  /// In a string, the value is one byte rather than a character.
  bool isByte;
};
} // namespace

static uint32_t consumeDigits(StringRef &text, unsigned count, unsigned radix) {
  uint32_t value = 0;
  for (char digit : text.take_front(count))
    value = value * radix + llvm::hexDigitValue(digit);
  text = text.substr(count);
  return value;
}

/// `text` starts after the backslash.
static Escape consumeEscape(StringRef &text) {
  if (text.consume_front("x"))
    return {consumeDigits(text, 2, 16), true};
  if (text.consume_front("u"))
    return {consumeDigits(text, 4, 16), false};
  if (text.consume_front("U"))
    return {consumeDigits(text, 8, 16), false};
  if (text.empty() || llvm::isDigit(text.front()))
    return {consumeDigits(text, 3, 8), true};

  char letter = text.front();
  text = text.drop_front();
  size_t index = StringRef("abfnrtv").find(letter);
  char value = index == StringRef::npos ? letter : "\a\b\f\n\r\t\v"[index];
  return {static_cast<unsigned char>(value), true};
}

std::string decodeString(StringRef text) {
  StringRef body = text.slice(1, text.size() - 1);
  std::string bytes;
  if (text.starts_with("`")) {
    bytes = body.str();
    llvm::erase(bytes, '\r');
    return bytes;
  }
  bytes.reserve(body.size());
  while (true) {
    size_t backslash = body.find('\\');
    bytes += body.take_front(backslash);
    if (backslash == StringRef::npos)
      return bytes;
    body = body.drop_front(backslash + 1);
    Escape escape = consumeEscape(body);
    if (escape.isByte)
      bytes += static_cast<char>(escape.value);
    else
      appendUtf8(bytes, escape.value);
  }
}

uint32_t decodeRune(StringRef text) {
  StringRef body = text.drop_front();
  if (body.consume_front("\\"))
    return consumeEscape(body).value;
  return body.empty() ? 0 : decodeUtf8(body).value;
}

static int64_t decodeExponent(StringRef text) {
  constexpr int64_t limit = int64_t{1} << 40;
  int64_t value = 0;
  for (char c : text)
    if (llvm::isDigit(c))
      value = std::min(value * 10 + (c - '0'), limit);
  return text.starts_with("-") ? -value : value;
}

NumberParts decodeNumber(StringRef text) {
  NumberParts parts;
  bool isImaginary = text.consume_back("i");
  if (text.consume_front_insensitive("0x"))
    parts.radix = 16;
  else if (text.consume_front_insensitive("0b"))
    parts.radix = 2;
  else if (text.consume_front_insensitive("0o") ||
           (text.size() > 1 && text.front() == '0' && !isImaginary &&
            text.find_first_of(".eE") == StringRef::npos))
    parts.radix = 8;

  bool isHex = parts.radix == 16;
  parts.exponentBase = isHex ? 2 : 10;
  size_t marker = text.find_first_of(isHex ? "pP" : "eE");
  if (marker != StringRef::npos)
    parts.exponent = decodeExponent(text.substr(marker + 1));

  bool inFraction = false;
  for (char c : text.take_front(marker)) {
    inFraction |= c == '.';
    if (c == '.' || c == '_')
      continue;
    parts.digits += c;
    if (inFraction)
      parts.exponent -= isHex ? 4 : 1;
  }
  return parts;
}

} // namespace gomlir::syntax
