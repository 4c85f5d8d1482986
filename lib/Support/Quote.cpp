#include "lib/Support/Quote.h"

#include "lib/Support/Unicode.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using llvm::StringRef;

namespace gomlir {

std::string quoteForGo(StringRef text) {
  static constexpr StringRef special = "\a\b\f\n\r\t\v\"\\";
  static constexpr StringRef escapes = "abfnrtv\"\\";
  std::string quoted;
  llvm::raw_string_ostream os(quoted);
  os << '"';
  while (!text.empty()) {
    DecodedRune rune = decodeUtf8(text);
    if (size_t index = special.find(text.front()); index != StringRef::npos)
      os << '\\' << escapes[index];
    else if (rune.isValid && isUnicodePrintable(rune.value))
      os << text.take_front(rune.size);
    else if (rune.size == 1)
      os << llvm::format("\\x%02x", text.bytes_begin()[0]);
    else
      os << llvm::format(rune.size < 4 ? "\\u%04x" : "\\U%08x", rune.value);
    text = text.drop_front(rune.size);
  }
  os << '"';
  return quoted;
}

std::string escapeSymbol(std::string symbol) {
  for (size_t at = 0; (at = symbol.find('@', at)) != std::string::npos;)
    symbol.replace(at, 1, "\\x40");
  return symbol;
}

std::string escapePath(StringRef path) {
  const size_t lastElement = path.rfind('/') + 1;
  std::string escaped;
  llvm::raw_string_ostream os(escaped);
  for (auto [index, byte] : llvm::enumerate(path.bytes())) {
    if (byte <= ' ' || byte >= 0x7f || byte == '%' || byte == '"' ||
        (byte == '.' && index >= lastElement))
      os << llvm::format("%%%02x", byte);
    else
      os << byte;
  }
  return escaped;
}

std::string unescapePath(StringRef escaped) {
  std::string path;
  while (!escaped.empty()) {
    auto [plain, rest] = escaped.split('%');
    path += plain;
    if (std::string byte; llvm::tryGetFromHex(rest.take_front(2), byte))
      path += byte;
    escaped = rest.substr(2);
  }
  return path;
}

} // namespace gomlir
