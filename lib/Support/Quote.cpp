#include "lib/Support/Quote.h"

#include "lib/Support/Unicode.h"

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

} // namespace gomlir
