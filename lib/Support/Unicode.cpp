#include "lib/Support/Unicode.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <unicode/uchar.h>

namespace gomlir {

static bool isInCategories(uint32_t rune, uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(rune)) & mask) != 0;
}

bool isUnicodeLetter(uint32_t rune) {
  return isInCategories(rune, U_GC_L_MASK);
}

bool isUnicodeDigit(uint32_t rune) {
  return isInCategories(rune, U_GC_ND_MASK);
}

bool isUnicodeUpper(uint32_t rune) {
  return isInCategories(rune, U_GC_LU_MASK);
}

bool isUnicodePrintable(uint32_t rune) {
  return rune == ' ' ||
         isInCategories(rune, U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK |
                                  U_GC_P_MASK | U_GC_S_MASK);
}

DecodedRune decodeUtf8(llvm::StringRef text) {
  const llvm::UTF8 *cursor = text.bytes_begin();
  if (*cursor < 0x80)
    return {*cursor, 1, true};
  llvm::UTF32 rune = 0;
  if (llvm::convertUTF8Sequence(&cursor, text.bytes_end(), &rune,
                                llvm::strictConversion) != llvm::conversionOK)
    return {replacementRune, 1, false};
  return {rune, static_cast<unsigned>(cursor - text.bytes_begin()), true};
}

std::optional<llvm::StringRef> detectWideEncoding(llvm::StringRef text) {
  // After any byte order mark, Go starts with two characters of ASCII.
  std::string shape;
  for (unsigned char byte : text.take_front(8))
    shape += byte == 0 ? '0' : byte >= 0xFE ? 'M' : byte < 0x80 ? 'a' : '?';
  if (llvm::is_contained({"MM00a000", "00MM000a", "a000a000", "000a000a"},
                         shape))
    return "UTF-32";
  if (llvm::is_contained({"MMa0", "MM0a", "a0a0", "0a0a"}, shape.substr(0, 4)))
    return "UTF-16";
  return std::nullopt;
}

bool looksLikeLatin1(llvm::StringRef text) {
  bool hasOthers = false;
  while (!(text = text.drop_while([](char c) {
            return llvm::isASCII(c);
          })).empty()) {
    if (decodeUtf8(text).isValid)
      return false;
    hasOthers = true;
    text = text.drop_front();
  }
  return hasOthers;
}

void appendUtf8(std::string &text, uint32_t rune) {
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *end = bytes;
  llvm::ConvertCodePointToUTF8(isValidRune(rune) ? rune : replacementRune, end);
  text.append(bytes, end);
}

} // namespace gomlir
